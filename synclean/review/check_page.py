"""The review page of a check: a queue of literals, and the whole wordnet to look things up in."""

import base64
import gzip
import hashlib
import json
import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from synclean.checking.results import CheckResult, Clustering, Row, SynsetResult
from synclean.corpus.summary import ConcordanceLine
from synclean.editing.decisions import DECISION_COLUMNS, Decision, lookup_for
from synclean.io.files import StrPath
from synclean.review import check_queue
from synclean.review.check_queue import Pair
from synclean.review.page import require_room, write_page
from synclean.running.progress import Progress, no_progress
from synclean.wordnet.model import Wordnet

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
    sample: int | None = None,
    seed: int = 0,
    progress: Progress = no_progress,
) -> None:
    """Write the page on which editors decide about a check's literals.

    Args:
        path: The HTML file to write.
        result: The check's result.
        title: The wordnet's name. A browser keeps one set of decisions for all pages of one wordnet, which it knows
            by this name and the language, or else by its pairs.
        lang: The wordnet's language.
        find_lines: Finds a literal's lines in the corpus.
        decisions: Earlier decisions. They stay out of the queue, and are exported again with the new ones.
        max_items: The most literals in the queue.
        sample: Queue this many random literals instead, settled or not, and show nothing of their verdicts.
        seed: Chooses the sample.
        progress: Is told how far the work has come.
    """
    require_room(max_items)
    numbers = {
        (judged.synset.id_of(each.literal), each.literal): number
        for number, judged in enumerate(result.synsets)
        for each in judged.literals
    }
    pos_of = {pair: _part_of_speech(result.synsets[number]) for pair, number in numbers.items()}
    if sample is None:
        settled = check_queue.settled_pairs(result, decisions)
        candidates = check_queue.open_rows(result, settled)
        rows = check_queue.choose_rows(candidates, max_items)
    else:
        result, settled = check_queue.blinded(result), set()
        rows = candidates = check_queue.sample_rows(result, sample, seed)

    items = []
    trees = {}
    lines: dict[tuple[str, str], list[list[str]]] = {}
    for done, row in enumerate(rows):
        progress("Writing the review page", done, len(rows))
        pair = row.synset, row.literal
        word = row.literal, pos_of[pair]
        if word not in lines and find_lines and row.occurrences:
            lines[word] = _handiest(find_lines(*word, _LINES_TO_CHOOSE_FROM))
        if clustering := result.synsets[numbers[pair]].clustering:
            trees[numbers[pair]] = _tree(clustering)
        items.append(_item(row, numbers[pair], lines.get(word, [])))
    data = {
        "lang": lang,
        "names": _storage_names(title, lang, numbers, "" if sample is None else f"sample {seed}"),
        "isSample": sample is not None,
        "columns": DECISION_COLUMNS,
        "total": len(candidates) if sample is None else len(numbers),
        "flags": check_queue.count_flags(candidates, pos_of),
        "settled": len(settled),
        "evidence": list(result.evidence),
        "remarks": result.remarks,
        "earlier": _earlier(result, decisions),
        "items": items,
        "trees": trees,
        "wordnet": _packed([_synset(judged) for judged in result.synsets]),
    }
    write_page(path, "check.html", title or "Wordnet review", data)


def _part_of_speech(judged: SynsetResult) -> str:
    return "" if judged.error else judged.synset.part_of_speech


def _storage_names(title: str, lang: str, pairs: Iterable[Pair], purpose: str) -> list[str]:
    """The names under which a browser finds the work on this wordnet: by its pairs, and by its title if it has one.

    The first survives a new file name, and the second an edit of the wordnet. A sample is work apart, as its export
    must hold no decision that was made with the score in sight.
    """
    marks = ["\n".join(sorted(f"{synset}\t{literal}" for synset, literal in pairs))]
    if title:
        marks.append(title)
    return [hashlib.sha256(f"{purpose}\n{lang}\n{mark}".encode(errors="replace")).hexdigest()[:32] for mark in marks]


def _earlier(result: CheckResult, decisions: Sequence[Decision]) -> list[dict[str, str]]:
    """The decisions as rows, with the wordnet's own ids: the page has no tables of a concept's other names."""
    lookup = lookup_for(Wordnet([judged.synset for judged in result.synsets]), decisions)
    rows = []
    for decision in decisions:
        row = {column: getattr(decision, column) for column in DECISION_COLUMNS}
        for column in ("synset", "move_to"):
            if row[column]:
                row[column] = lookup.key(row[column], decision.path)
        rows.append(row)
    return rows


def _item(row: Row, synset_number: int, lines: list[list[str]]) -> dict[str, Any]:
    return {
        "id": row.synset,
        "literal": row.literal,
        "verdict": row.verdict,
        "score": row.score,
        "reason": row.reason,
        "kind": row.kind,
        "form": row.form,
        "suggestion": row.suggestion,
        "occurrences": row.occurrences,
        "synsetNumber": synset_number,
        "betterId": row.better_synset,
        "lines": lines,
    }


def _synset(judged: SynsetResult) -> list[Any]:
    """A synset as `check_wordnet.js` unpacks it, with its best literal first."""
    synset = judged.synset
    literals = []
    for each in sorted(judged.literals, key=lambda each: (2 if each.score is None else each.score, each.literal)):
        percent = None if each.score is None else math.floor(each.score * 100 + 1e-9)
        other_id = synset.other_ids.get(each.literal, "") if synset.other_ids else ""
        literals.append([each.literal, each.verdict, percent, other_id])
    source_words = list(judged.source_words or synset.source_words)
    return [synset.id, _part_of_speech(judged), synset.ili, source_words, judged.gloss or synset.gloss, literals]


def _packed(value: Any) -> str:
    """JSON, compressed so that a page with a whole wordnet in it can still be mailed."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(errors="replace"), compresslevel=6, mtime=0)).decode()


def _tree(clustering: Clustering) -> dict[str, Any]:
    return {
        "leaves": [list(leaf) for leaf in clustering.leaves],
        "merges": [[merge.left, merge.right, round(merge.height, 4)] for merge in clustering.dendrogram.merges],
        "cut": round(clustering.dendrogram.cut_height, 4),
        "groups": len(clustering.clusters),
    }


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
