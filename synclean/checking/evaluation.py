"""How well a check's scores and verdicts agree with people's judgements."""

import math
import statistics
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from synclean.editing.decisions import LITERAL_COLUMNS, pair_key, read_decisions
from synclean.errors import bad_file
from synclean.io.files import StrPath
from synclean.io.tables.reading import from_text, read_table
from synclean.text.languages import canonical_language

Pair = tuple[str, str]  # a synset's id and a literal

_FEWEST_MIXED_SYNSETS = 100


class Outcome(NamedTuple):
    score: float | None
    is_suspect: bool


def evaluate_literals(
    gold_path: StrPath,
    result_path: StrPath | None = None,
    *,
    lang: str = "",
    encoding: str = "",
    remarks: list[str] | None = None,
) -> dict[str, float | None]:
    """Measure a check against people's judgements, as `synclean evaluate literals` does.

    Args:
        gold_path: A decisions table.
        result_path: A table that `check` wrote. Without it, the figures are the share of the judged pairs that is
            wrong and its 95% interval, which hold for the wordnet if the pairs are a random sample.
        lang: The language of the literals, which tells the encoding of a table that is not in Unicode.
        encoding: That encoding, if it is not to be detected.
        remarks: A list that takes what the readers noticed.
    """
    lang = canonical_language(lang)
    judged = [each for each in read_decisions(gold_path, lang, remarks, encoding) if each.label != "add"]
    gold = {pair_key(each.synset, each.literal): each.wrong for each in judged}
    if not gold:
        raise bad_file(gold_path, "no row has a label")
    if result_path is None:
        share = statistics.fmean(gold.values())
        low, high = share_interval(share, len(gold))
        return {"pairs": len(gold), "wrong_share": share, "wrong_share_low": low, "wrong_share_high": high}
    outcomes = {}
    columns = {**LITERAL_COLUMNS, "verdict": (), "score": ()}
    for record in read_table(result_path, columns, columns, lang, remarks, encoding):
        cells = record.cells
        try:
            score = float(cells["score"].replace(",", ".") if cells["score"].strip() else "nan")
        except ValueError:
            raise bad_file(result_path, f"{cells['score'][:40]!r} is no score", record.line) from None
        outcome = Outcome(score if math.isfinite(score) else None, cells["verdict"].strip().lower() == "suspect")
        outcomes[pair_key(from_text(cells["synset"]), from_text(cells["literal"]))] = outcome
    if gold.keys().isdisjoint(outcomes):
        raise bad_file(result_path, f"none of its rows is a pair that {gold_path} has judged")
    return measure(gold, outcomes)


def measure(gold: Mapping[Pair, bool], outcomes: Mapping[Pair, Outcome]) -> dict[str, float | None]:
    """`gold` says which pairs are wrong. A pair without a score ties with the median, and so earns nothing."""
    reported = {pair: outcomes[pair] for pair in gold if pair in outcomes}
    scores = {pair: score for pair, (score, _) in reported.items() if score is not None}
    middle = statistics.median(scores.values()) if scores else 0.0
    by_synset = defaultdict(list)
    for pair, is_wrong in gold.items():
        by_synset[pair[0]].append((scores.get(pair, middle), is_wrong))
    scored = [item for items in by_synset.values() for item in items]
    within = [area for area in map(auc, by_synset.values()) if area is not None]
    top = sorted(scored, key=lambda item: (-item[0], item[1]))[: max(1, len(scored) // 10)]  # of ties, the right first
    flagged = [gold[pair] for pair, outcome in reported.items() if outcome.is_suspect]
    wrong, caught = sum(gold.values()), sum(flagged)
    return {
        "pairs": len(gold),
        "wrong_share": wrong / len(gold),
        "reported": len(reported) / len(gold),
        "auc": auc(scored),
        "auc_within_synset": statistics.fmean(within) if len(within) >= _FEWEST_MIXED_SYNSETS else None,
        "top_tenth_precision": statistics.fmean(is_wrong for _, is_wrong in top),
        "caught": _share(caught, wrong),
        "false_alarms": _share(len(flagged) - caught, len(gold) - wrong),
        "flag_precision": _share(caught, len(flagged)),
    }


def share_interval(share: float, count: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share that was found among so many random pairs."""
    z = statistics.NormalDist().inv_cdf(0.975)
    centre = share + z * z / (2 * count)
    margin = z * math.sqrt(share * (1 - share) / count + z * z / (4 * count * count))
    return max(0, centre - margin) / (1 + z * z / count), (centre + margin) / (1 + z * z / count)


def auc(scored: Sequence[tuple[float, bool]]) -> float | None:
    """The chance that a wrong literal scores above a right one. Ties count half."""
    right = sorted(score for score, is_wrong in scored if not is_wrong)
    wrong = [score for score, is_wrong in scored if is_wrong]
    doubled_wins = sum(bisect_left(right, score) + bisect_right(right, score) for score in wrong)
    return _share(doubled_wins, 2 * len(right) * len(wrong))


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None
