"""The cross-validated accuracy of `check`, as the tables of docs/accuracy.md."""

from collections.abc import Iterable, Iterator, Sequence
from math import isnan
from statistics import fmean

import numpy as np

from synclean.checking.combined.model.network import Network
from synclean.checking.combined.scoring import scores_from
from synclean.checking.evaluation import Outcome, measure
from synclean.checking.settings import DEFAULT_THRESHOLD
from synclean.numeric.arrays import Bools, Floats
from training.check.datasets import CANDIDATES, JUDGED, PLANTED, SAMPLED
from training.check.examples import Examples
from training.check.fitting import fit, log_odds_of
from training.check.folds import by_language, by_synset
from training.check.networks import Schedule

_WRONG_FROM = 0.6
_FRENCH_FOLDS = 5


def accuracy(examples: Examples, held_out: Sequence[Network], schedule: Schedule) -> str:
    """`held_out` has a network for each fold of languages, which has not seen them."""
    plain, encoded = scores_of(examples, zip(held_out, (test for _, test in by_language(examples)), strict=True))
    french = by_synset(examples, "fr", _FRENCH_FOLDS)
    within_french, _ = scores_of(examples, ((fit(examples.rows(train), schedule), test) for train, test in french))
    return "\n".join(tables(examples, plain, encoded, within_french))


def scores_of(examples: Examples, folds: Iterable[tuple[Network, Bools]]) -> tuple[Floats, Floats]:
    """The score of each tested row, without and with the encoder."""
    plain, encoded = np.full((2, len(examples)), np.nan)
    for network, test in folds:
        if test.any():
            tested = examples.rows(test)
            plain[test] = scores_from(log_odds_of(network, tested), tested.is_known, tested.is_accused)
            is_known, is_accused = tested.is_known_encoded, tested.is_accused_encoded
            encoded[test] = scores_from(log_odds_of(network, tested, encoder=True), is_known, is_accused)
    return plain, encoded


def figures(examples: Examples, scores: Floats, chosen: Bools) -> dict[str, float]:
    """What `synclean evaluate literals` would print for these rows, and their mean score."""
    rows = np.flatnonzero(chosen).tolist()
    gold = {(examples.synset[row], str(row)): examples.wrong[row] > _WRONG_FROM for row in rows}
    outcomes = [Outcome(None if isnan(score) else score, score >= DEFAULT_THRESHOLD) for score in scores[rows].tolist()]
    found = measure(gold, dict(zip(gold, outcomes, strict=True)))
    known = [outcome.score for outcome in outcomes if outcome.score is not None]
    found |= {"mean_score": fmean(known) if known else None, "unknown": 1 - len(known) / len(rows)}
    return {name: np.nan if value is None else float(value) for name, value in found.items()}


def tables(examples: Examples, plain: Floats, encoded: Floats, within_french: Floats) -> Iterator[str]:
    is_sampled = examples.origin == SAMPLED
    wordnets = sorted(name for name in set(examples.subject[is_sampled]) if not name.startswith(CANDIDATES))
    of_subject = {name: examples.subject == name for name in set(examples.subject)}

    yield from _head("Wordnet", "Pairs", "Wrong", "Mean score", "AUC", "With encoder", "Wrong flagged", "Right flagged")
    for name in wordnets:
        chosen = is_sampled & of_subject[name] & (examples.scenario == "whole all")
        found, with_encoder = figures(examples, plain, chosen), figures(examples, encoded, chosen)
        shares = [found["wrong_share"], found["mean_score"], found["auc"], with_encoder["auc"]]
        yield _row(name, int(found["pairs"]), *shares, found["caught"], found["false_alarms"])

    yield from _head(
        "Scenario",
        "AUC",
        "With encoder",
        "Mean miss",
        "Worst miss",
        "Wrong flagged",
        "Right flagged",
        "At worst",
        "Unknown",
    )
    for scenario in sorted(name for name in set(examples.scenario) if not name.endswith("corpus")):
        chosen = is_sampled & (examples.scenario == scenario)
        each = [figures(examples, plain, chosen & of_subject[name]) for name in wordnets]
        with_encoder = [figures(examples, encoded, chosen & of_subject[name]) for name in wordnets]
        misses = [abs(found["mean_score"] - found["wrong_share"]) for found in each]
        flagged = _mean(each, "caught"), _mean(each, "false_alarms"), max(found["false_alarms"] for found in each)
        areas = _mean(each, "auc"), _mean(with_encoder, "auc")
        yield _row(scenario, *areas, np.nanmean(misses), np.nanmax(misses), *flagged, _mean(each, "unknown"))

    yield from _head(
        "People's judgements",
        "Scenario",
        "AUC",
        "With encoder",
        "Wrong flagged",
        "Right flagged",
        "AUC, French seen",
        "Wrong flagged",
        "Right flagged",
    )
    is_judged = examples.origin == JUDGED
    for name, scenario in sorted(set(zip(examples.subject[is_judged], examples.scenario[is_judged], strict=True))):
        chosen = is_judged & of_subject[name] & (examples.scenario == scenario)
        found, with_encoder, seen = (figures(examples, scores, chosen) for scores in (plain, encoded, within_french))
        with_french = [seen[each] for each in ("auc", "caught", "false_alarms")] if seen["unknown"] < 1 else [""] * 3
        flagged = found["caught"], found["false_alarms"]
        yield _row(name, scenario, found["auc"], with_encoder["auc"], *flagged, *with_french)

    yield from _head("Candidates and intruders", "Scenario", "AUC", "Wrong flagged", "Right flagged", "Unknown")
    is_candidate = np.any([chosen for name, chosen in of_subject.items() if name.startswith(CANDIDATES)], axis=0)
    # An everyday meaning is one that the dictionary has a word for. Clear cases are those rated 0 or 4.
    is_everyday = np.nansum(examples.columns(["dictionary.listed", "dictionary.other_words"]), axis=1) > 0
    is_clear = (is_everyday | (examples.scenario == "untied more")) & np.isin(examples.wrong, [0, 1])
    for name, chosen in {
        "all candidates": is_candidate & is_sampled,
        "clear candidates": is_candidate & is_sampled & is_clear,
        "intruders among candidates": is_candidate & (examples.origin == PLANTED) & is_clear,
        "intruders in wordnets": ~is_candidate & (examples.origin == PLANTED) & is_clear,
    }.items():
        for scenario in ("lone all", "batch all", "untied more"):
            if (rows := chosen & (examples.scenario == scenario)).any():
                found = figures(examples, plain, rows)
                yield _row(name, scenario, *(found[each] for each in ("auc", "caught", "false_alarms", "unknown")))


def _mean(found: Sequence[dict[str, float]], name: str) -> float:
    return float(np.nanmean([each[name] for each in found]))


def _head(*names: str) -> list[str]:
    return ["", _row(*names), "|" + "---|" * len(names)]


def _row(*cells: object) -> str:
    return f"| {' | '.join(f'{cell:.3f}' if isinstance(cell, float) else str(cell) for cell in cells)} |"
