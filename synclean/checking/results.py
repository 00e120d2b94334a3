"""What a check returns, in plain Python so that clients need no numerical library."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from synclean.numeric.dendrogram import Dendrogram
from synclean.wordnet.model import Synset

Verdict = Literal["suspect", "fits", "unknown"]


@dataclass(slots=True)
class LiteralResult:
    literal: str
    verdict: Verdict
    score: float | None  # from 0 to 1, higher is more likely wrong; None for `unknown`
    reason: str
    cluster: int | None = None  # the core is 1
    occurrences: int | None = None  # None without a corpus
    better_synset: str = ""
    kind: str = ""  # a stable code for the reason
    form: str = ""  # a fault of spelling, such as `capital`
    suggestion: str = ""  # the corrected spelling, or a better word


@dataclass(frozen=True, slots=True)
class Cluster:
    number: int  # the core is 1
    leaves: Sequence[int]
    features: Sequence[str]  # the lemmas that tie its leaves together, strongest first


@dataclass(frozen=True, slots=True)
class Clustering:
    leaves: Sequence[Sequence[str]]  # literals with the same hits share a leaf
    distances: Sequence[float]  # between leaves (0, 1), (0, 2) ... (1, 2) ..., as scipy condenses them
    dendrogram: Dendrogram
    clusters: Sequence[Cluster]
    features_by_pos: Mapping[str, int]  # how many features have each UD tag; empty without tags

    def distance(self, one: int, other: int) -> float:
        low, high = sorted((one, other))
        return self.distances[len(self.leaves) * low - low * (low + 3) // 2 + high - 1] if low < high else 0.0


@dataclass(slots=True)
class SynsetResult:
    synset: Synset  # as it was given
    literals: list[LiteralResult]  # in the synset's order
    clustering: Clustering | None = None
    error: str = ""  # why this synset could not be judged; the rest of a batch goes on
    gloss: str = ""  # the synset's own, else the source wordnet's
    source_words: Sequence[str] = ()
    evidence: Sequence[str] = ()  # these two are filled for a lone synset; a batch has them in `CheckResult`
    remarks: Sequence[str] = ()

    @property
    def suspects(self) -> list[str]:
        return [result.literal for result in self.literals if result.verdict == "suspect"]


class Row(NamedTuple):
    """One row of the check table."""

    synset: str
    literal: str
    verdict: Verdict
    score: float | None
    reason: str
    cluster: int | None
    occurrences: int | None
    better_synset: str
    kind: str = ""
    form: str = ""
    suggestion: str = ""


@dataclass(slots=True)
class CheckResult:
    synsets: list[SynsetResult]  # in the wordnet's order
    evidence: Sequence[str] = ()  # what was used
    remarks: list[str] = field(default_factory=list)

    def rows(self) -> list[Row]:
        """A row for every literal, worst first. The order of the input does not matter."""
        rows = [
            Row(
                judged.synset.id_of(r.literal),
                r.literal,
                r.verdict,
                r.score,
                r.reason,
                r.cluster,
                r.occurrences,
                r.better_synset,
                r.kind,
                r.form,
                r.suggestion,
            )
            for judged in self.synsets
            for r in judged.literals
        ]
        rows.sort(key=lambda row: (1.0 if row.score is None else -row.score, row.synset, row.literal))
        return rows


def corpus_evidence(word_count: int) -> list[str]:
    return [f"corpus ({word_count:,} words)"]


def worst_first(results: Sequence[SynsetResult], passed_over: Container[tuple[str, str]] = ()) -> list[LiteralResult]:
    """The literals that have a score, in the table's order, without those pairs of synset id and literal."""
    scored = [
        (-judged.score, pair, judged)
        for result in results
        for judged in result.literals
        if judged.score is not None
        and (pair := (result.synset.id_of(judged.literal), judged.literal)) not in passed_over
    ]
    return [judged for *_, judged in sorted(scored, key=lambda item: item[:2])]


def flag_at_most(results: Sequence[SynsetResult], most: int, passed_over: Container[tuple[str, str]] = ()) -> None:
    for judged in worst_first(results, passed_over)[most:]:
        if judged.verdict == "suspect":
            judged.verdict, judged.better_synset = "fits", ""
            judged.reason = f"not among the worst, though: {judged.reason}"
