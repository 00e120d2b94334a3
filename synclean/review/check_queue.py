"""Which of a check's literals go on its review page: the flagged ones, or a random sample."""

import hashlib
import heapq
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from synclean.checking.results import CheckResult, LiteralResult, Row, SynsetResult
from synclean.editing.decisions import Decision, match_decisions
from synclean.errors import InputError
from synclean.wordnet.model import Wordnet

Pair = tuple[str, str]  # a synset's id and a literal


def settled_pairs(result: CheckResult, decisions: Sequence[Decision]) -> set[Pair]:
    """The pairs that need no editor: those that `decisions` are about, and those that their synset calls settled."""
    synsets = [judged.synset for judged in result.synsets]
    pairs = {(synset.id_of(literal), literal) for synset in synsets for literal in synset.settled or ()}
    if decisions:
        matches, _ = match_decisions(Wordnet(synsets), decisions)
        pairs |= {(synset.id_of(literal), literal) for _, synset, literal in matches}
    return pairs


def open_rows(result: CheckResult, settled: set[Pair]) -> list[Row]:
    """A row for each pair that is not settled, worst first. A literal that is listed twice gets one."""
    rows: dict[Pair, Row] = {}
    for row in result.rows():
        pair = row.synset, row.literal
        if pair not in settled and (pair not in rows or (row.form and not rows[pair].form)):
            rows[pair] = row
    return list(rows.values())


def choose_rows(rows: Sequence[Row], most: int) -> list[Row]:
    """At most `most` of the rows: suspects, then other literals with a fault of form, then the rest.

    A fault of form has no bearing on the score, so in a large wordnet the suspects would crowd all such literals out.
    They therefore have a claim to half of the page.
    """
    suspects = [row for row in rows if row.verdict == "suspect"]
    misspelt = [row for row in rows if row.verdict != "suspect" and row.form]
    others = [row for row in rows if row.verdict != "suspect" and not row.form]
    claimed = min(len(misspelt), most // 2)
    return (suspects[: most - claimed] + misspelt + others)[:most]


def sample_rows(result: CheckResult, size: int, seed: int) -> list[Row]:
    """`size` literals drawn at random, in random order, and without what the check thinks of them.

    The order is that of a hash of the pair. So the order of the file does not matter, and a larger sample with the same
    seed starts with the smaller one.
    """
    if size < 1:
        raise InputError("a sample must hold at least one literal", "sample")

    def lot(pair: Pair) -> bytes:
        return hashlib.sha256(f"{seed}\t{pair[0]}\t{pair[1]}".encode(errors="replace")).digest()

    occurrences = {
        (judged.synset.id_of(each.literal), each.literal): each.occurrences
        for judged in result.synsets
        for each in judged.literals
    }
    drawn = heapq.nsmallest(size, occurrences, key=lot)
    return [Row(*pair, "unknown", None, "", None, occurrences[pair], "") for pair in drawn]


def blinded(result: CheckResult) -> CheckResult:
    """The result without verdicts, scores and dendrograms, which would sway the editor of a sample."""

    def blind(judged: SynsetResult) -> SynsetResult:
        literals = [
            LiteralResult(each.literal, "unknown", None, "", occurrences=each.occurrences) for each in judged.literals
        ]
        return replace(judged, literals=literals, clustering=None)

    return CheckResult([blind(judged) for judged in result.synsets], result.evidence)


def count_flags(rows: Sequence[Row], pos_of: dict[Pair, str]) -> dict[str, Counter[str]]:
    """The suspects by kind, the faults by form, and the two together by part of speech."""
    flagged = [row for row in rows if row.verdict == "suspect" or row.form]
    return {
        "kind": Counter(row.kind for row in flagged if row.verdict == "suspect"),
        "form": Counter(row.form for row in flagged if row.form),
        "pos": Counter(pos_of[row.synset, row.literal] for row in flagged),
    }
