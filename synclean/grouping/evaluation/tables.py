"""Scoring a group table against senses that people assigned."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from statistics import fmean
from typing import NamedTuple

from synclean.errors import bad_file
from synclean.grouping.evaluation.measures import Contingency, agreement, matched_agreement
from synclean.io.files import StrPath
from synclean.io.tables.reading import Record, from_text, read_table

_Key = tuple[str, str]  # a line's word, where its id is not enough, and its id


class CurvePoint(NamedTuple):
    """The measures when every word is cut into this many groups."""

    groups: int
    recall: float
    precision: float
    accuracy: float
    ari: float
    bcubed_f: float


class SenseEvaluation:
    """A group table beside the true senses. Each measure is taken per word, and averaged by their numbers of lines."""

    def __init__(self, gold: StrPath, result: StrPath) -> None:
        self._result_path = result
        lines = read_table(gold, {"id": (), "word": (), "sense": ()}, ("id", "sense"))
        if not lines:
            raise bad_file(gold, "the table has no rows")
        records = read_table(result, dict.fromkeys(("id", "word", "group", "leaf", "split"), ()), ("id", "group"))
        # Some tools number each word's lines from 1.
        by_word = any(len({row.cells["id"].strip() for row in rows}) < len(rows) for rows in (lines, records))
        self._senses: defaultdict[str, list[tuple[_Key, str]]] = defaultdict(list)
        for key, (line, cells) in _by_key(gold, lines, by_word).items():
            if not cells["sense"].strip():
                raise bad_file(gold, "this line has no sense", line)
            self._senses[cells["word"].strip()].append((key, cells["sense"].strip()))
        self._rows = _by_key(result, records, by_word)
        if not any(key in self._rows for own in self._senses.values() for key, _ in own):
            raise bad_file(result, f"no row has the {'word and id' if by_word else 'id'} of a line in {gold}")

    def measures(self) -> dict[str, float]:
        ids = [line_id for lines in self._senses.values() for line_id, _ in lines]
        words = self._contingencies({line_id: row.cells["group"].strip() for line_id, row in self._rows.items()})
        together = self._contingencies(dict.fromkeys(ids, "1"))
        return {
            "lines": len(ids),
            "words": len(words),
            "reported": fmean(line_id in self._rows for line_id in ids),
            **_weighted(words),
            "groups_per_word": fmean(len({group for _, group in table}) for table in words),
            "one_group_bcubed_f": _weighted(together)["bcubed_f"],
        }

    def curve(self, most_groups: int) -> list[CurvePoint]:
        """The measures when every word's dendrogram is cut into 1, 2, 3 ... groups."""
        leaves = {line_id: self._leaf(row) for line_id, row in self._rows.items()}
        splits: defaultdict[str, dict[int, int]] = defaultdict(dict)
        for word, leaf, split in leaves.values():
            splits[word][leaf] = split
        points = []
        for groups in range(1, min(most_groups, max(map(len, splits.values()), default=1)) + 1):
            starts = {word: sorted(leaf for leaf in own if own[leaf] <= groups) for word, own in splits.items()}
            cut = {line_id: str(bisect_right(starts[word], leaf)) for line_id, (word, leaf, _) in leaves.items()}
            measured = _weighted(self._contingencies(cut))
            points.append(CurvePoint(groups, *(round(measured[name], 4) for name in CurvePoint._fields[1:])))
        return points

    def _leaf(self, row: Record) -> tuple[str, int, int]:
        try:
            return row.cells["word"], int(row.cells["leaf"]), int(row.cells["split"])
        except ValueError:
            problem = "a curve needs the numbers in the columns leaf and split, as synclean group writes them"
            raise bad_file(self._result_path, problem, row.line) from None

    def _contingencies(self, group_of: Mapping[_Key, str]) -> list[Contingency]:
        """A line without a group stands alone."""
        return [
            Counter((sense, group_of.get(line_id) or (line_id,)) for line_id, sense in lines)
            for lines in self._senses.values()
        ]


def evaluate_senses(gold: StrPath, result: StrPath) -> dict[str, float]:
    """Score a group table against senses that people assigned, as `synclean evaluate senses` does.

    Args:
        gold: A table with the columns `id`, `word` and `sense`.
        result: A table with the columns `id` and `group`, as `synclean group` writes it.

    Returns:
        The measures by name: `ari`, `bcubed_f`, `v_measure`, `paired_f`, and Lau and Luk's `recall`, `precision` and
        `accuracy`. Beside them are `lines`, `words`, `groups_per_word`, `reported` (the share of the gold lines that
        the result has) and `one_group_bcubed_f` (what one group for each word would score).

    Raises:
        InputError: If a table cannot be read, or no id of the one is in the other.

    Example:
        `evaluate_senses("gold.tsv", "groups.tsv")["ari"]` is 1 if the groups are the senses, and near 0 for chance.
    """
    return SenseEvaluation(gold, result).measures()


def _by_key(path: StrPath, records: Iterable[Record], by_word: bool) -> dict[_Key, Record]:
    found: dict[_Key, Record] = {}
    for record in records:
        word, line_id = (from_text(record.cells[name]).strip() for name in ("word", "id"))
        if (first := found.setdefault((word * by_word, line_id), record)) is not record:
            raise bad_file(path, f"line {first.line} has the same id; give each line its own", record.line)
    return found


def _weighted(words: Iterable[Contingency]) -> dict[str, float]:
    measured, weights = zip(*((agreement(c) | matched_agreement(c), c.total()) for c in words), strict=True)
    return {name: fmean([of_word[name] for of_word in measured], weights) for name in measured[0]}
