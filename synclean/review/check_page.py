"""The review page of a check: a queue of literals, worst first."""

from collections.abc import Callable, Sequence
from dataclasses import astuple
from typing import Any

from synclean.checking.results import CheckResult, Row, SynsetResult
from synclean.corpus.summary import ConcordanceLine
from synclean.editing.decisions import DECISION_COLUMNS, Decision
from synclean.editing.settled import split_settled
from synclean.io.decoding import older_encodings
from synclean.io.files import StrPath
from synclean.review.page import require_room, write_page
from synclean.running.progress import Progress, no_progress
from synclean.wordnet.model import canonical_id

DEFAULT_ITEMS = 2_000

_LINES_SHOWN = 4
_LINES_TO_CHOOSE_FROM = 24
_SIDE_CHARACTERS = 90
_HANDY_LINE_CHARACTERS = 110

# Called with a literal, its part of speech and the most lines to return.
FindLines = Callable[[str, str, int], Sequence[ConcordanceLine]]


def write_check_page(
    path: StrPath,
    result: CheckResult,
    *,
    title: str = "",
    lang: str = "",
    find_lines: FindLines | None = None,
    decisions: Sequence[Decision] = (),
    max_items: int = DEFAULT_ITEMS,
    progress: Progress = no_progress,
) -> None:
    """`decisions` stay out of the queue, and are exported again with the new ones."""
    require_room(max_items)
    queue = split_settled(result, decisions)
    rows = queue.open[:max_items]
    synsets = _Synsets(result)
    items = []
    lines: dict[tuple[str, str], list[list[str]]] = {}
    for done, row in enumerate(rows):
        progress("Writing the review page", done, len(rows))
        judged = synsets.holding(row)
        word = row.literal, "" if judged.error else judged.synset.part_of_speech
        if word not in lines and find_lines and row.occurrences:
            lines[word] = _handiest(find_lines(*word, _LINES_TO_CHOOSE_FROM))
        better = synsets.named(row.better_synset)
        items.append(
            {
                "id": row.synset,
                "literal": row.literal,
                "pos": word[1],
                "verdict": row.verdict,
                "score": row.score,
                "reason": row.reason,
                "occurrences": row.occurrences,
                "synset": synsets.number_of(judged),
                "betterId": row.better_synset,
                "better": synsets.number_of(better) if better else None,
                "lines": lines.get(word, []),
            }
        )
    data = {
        "lang": lang,
        "columns": DECISION_COLUMNS,
        "olderEncodings": older_encodings(lang),
        "total": len(queue.open),
        "suspects": sum(row.verdict == "suspect" for row in queue.open),
        "settled": len(queue.settled),
        "evidence": list(result.evidence),
        "remarks": result.remarks,
        "earlier": [astuple(decision)[:5] for decision in decisions],
        "synsets": synsets.described,
        "items": items,
    }
    write_page(path, "check.html", title or "Wordnet review", data)


class _Synsets:
    """The synsets that the page shows, each described once."""

    def __init__(self, result: CheckResult) -> None:
        self._by_id = {canonical_id(judged.synset.id): judged for judged in result.synsets if judged.synset.id}
        self._by_pair = {
            (judged.synset.id_of(each.literal), each.literal): judged
            for judged in result.synsets
            for each in judged.literals
        }
        self._numbers: dict[int, int] = {}
        self.described: list[dict[str, Any]] = []

    def holding(self, row: Row) -> SynsetResult:
        return self._by_pair[row.synset, row.literal]

    def named(self, synset_id: str) -> SynsetResult | None:
        return self._by_id.get(canonical_id(synset_id))

    def number_of(self, judged: SynsetResult) -> int:
        if id(judged) not in self._numbers:
            self._numbers[id(judged)] = len(self.described)
            self.described.append(_described(judged))
        return self._numbers[id(judged)]


def _described(judged: SynsetResult) -> dict[str, Any]:
    best_first = sorted(judged.literals, key=lambda each: (2 if each.score is None else each.score, each.literal))
    described: dict[str, Any] = {
        "gloss": judged.gloss or judged.synset.gloss,
        "sourceWords": list(judged.source_words or judged.synset.source_words),
        "literals": [[each.literal, judged.synset.id_of(each.literal), each.verdict] for each in best_first],
    }
    if clustering := judged.clustering:
        described["tree"] = {
            "leaves": [list(leaf) for leaf in clustering.leaves],
            "merges": [[merge.left, merge.right, round(merge.height, 4)] for merge in clustering.dendrogram.merges],
            "cut": round(clustering.dendrogram.cut_height, 4),
            "groups": len(clustering.clusters),
        }
    return described


def _handiest(lines: Sequence[ConcordanceLine]) -> list[list[str]]:
    """Sentences that are long enough to show a meaning and short enough to take in at a glance."""
    distinct = dict.fromkeys((line.left, line.keyword, line.right) for line in lines)
    chosen = sorted(distinct, key=lambda parts: abs(sum(map(len, parts)) - _HANDY_LINE_CHARACTERS))[:_LINES_SHOWN]
    return [[_clipped(left[::-1])[::-1], keyword, _clipped(right)] for left, keyword, right in chosen]


def _clipped(text: str) -> str:
    if len(text) <= _SIDE_CHARACTERS:
        return text
    space = text.rfind(" ", _SIDE_CHARACTERS // 2, _SIDE_CHARACTERS)
    return f"{text[: space + 1 or _SIDE_CHARACTERS]}…"
