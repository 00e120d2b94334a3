"""What a check returns, in plain Python so that clients need no numerical library."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from synclean.numeric.dendrogram import Dendrogram
from synclean.wordnet.model import Synset

Verdict = Literal["suspect", "fits", "unknown"]

_SETTLED: dict[str, dict[str, Any]] = {
    "right": {"verdict": "fits", "score": 0.0, "reason": "settled as right", "better_synset": "", "kind": "settled"},
    "wrong": {"verdict": "suspect", "score": 1.0, "reason": "settled as wrong, not yet applied", "kind": "settled"},
}


@dataclass(slots=True)
class LiteralResult:
    """The verdict on one literal of a synset."""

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
    """Literals that the corpus uses alike, such as `rive` and `berge`."""

    number: int  # the core is 1
    leaves: Sequence[int]
    features: Sequence[str]  # the lemmas that tie its leaves together, strongest first


@dataclass(frozen=True, slots=True)
class Clustering:
    """What the published method made of a synset."""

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
    """The verdicts on a synset's literals. `suspects` lists those that don't belong."""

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

    @property
    def is_settled(self) -> bool:
        return self.kind == "settled"


@dataclass(slots=True)
class CheckResult:
    """The verdicts on a wordnet. `rows()` gives them as the command's table."""

    synsets: list[SynsetResult]  # in the wordnet's order
    evidence: Sequence[str] = ()  # what was used
    remarks: list[str] = field(default_factory=list)

    def rows(self) -> list[Row]:
        """A row for every literal, worst first, whatever the order of the input.

        Pairs that an editor has settled come last, with the editor's verdict. Those of an earlier release are left out.
        """
        rows: list[Row] = []
        settled_rows: list[Row] = []
        for judged in self.synsets:
            settled = judged.synset.settled or {}
            for each in judged.literals:
                row = Row._make((judged.synset.id_of(each.literal), *_cells_of(each)))
                if each.literal not in settled:
                    rows.append(row)
                elif settled[each.literal] in _SETTLED:
                    settled_rows.append(row._replace(**_SETTLED[settled[each.literal]]))
        return _worst_first(rows) + _worst_first(settled_rows)


_cells_of = attrgetter(*Row._fields[1:])


def _worst_first(rows: list[Row]) -> list[Row]:
    """Two stable sorts by plain keys, since floats compare faster than tuples."""
    rows.sort(key=attrgetter("synset", "literal"))
    rows.sort(key=lambda row: 1.0 if row.score is None else -row.score)
    return rows


def corpus_evidence(word_count: int) -> list[str]:
    return [f"corpus ({word_count:,} words)"]
