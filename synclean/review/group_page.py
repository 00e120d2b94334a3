"""The review page of a grouping: each word's groups, to reshape by hand and to export as a table or as entries."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from synclean.concordance.model import word_and_pos
from synclean.grouping import resuming
from synclean.grouping.entries import drafting, tei
from synclean.grouping.entries.collocates import MOST_COLLOCATES, Vocabulary
from synclean.grouping.entries.examples import quote, spaces_around
from synclean.grouping.entries.writing import JSON_HEADER
from synclean.grouping.results import GroupedLine, GroupResult, GroupRow, WordGroups
from synclean.io.files import StrPath
from synclean.review.page import require_room, write_page

DEFAULT_LINES = 100_000

# The page describes groups and drafts entries as the library does, so it is given the library's constants.
_RULES = {
    "mostGroups": 30,  # a result describes the branches of this many
    "mostCollocates": MOST_COLLOCATES,
    "nearlyABranch": resuming.NEARLY_A_BRANCH,
    "examples": {
        "perSense": drafting.EXAMPLES_PER_SENSE,
        "forConfidence": drafting.POINTS_FOR_CONFIDENCE,
        "forCollocate": drafting.POINTS_FOR_COLLOCATE,
        "unknownConfidence": resuming.UNKNOWN_CONFIDENCE,
    },
    "jsonHeader": JSON_HEADER,
    "teiDocument": tei.DOCUMENT,
    "partsOfSpeech": tei.PARTS_OF_SPEECH,
}


def write_group_page(path: StrPath, result: GroupResult, title: str = "", max_items: int = DEFAULT_LINES) -> None:
    """Write the page, as one file that works offline.

    Args:
        path: The file.
        result: The grouping.
        title: The page's heading.
        max_items: The page takes whole words, at least one, until it would have more lines than this.
    """
    require_room(max_items)
    title = title or "Senses"
    places_of = defaultdict(list)
    for place, grouped in enumerate(result.lines):
        places_of[grouped.line.word].append(place)
    words: list[WordGroups] = []
    held = 0
    for word in result.words:
        held += len(places_of[word.word])
        if held > max_items and words:
            break
        words.append(word)

    rows = result.rows()
    grouping: dict[str, Any] = {
        "columns": GroupRow._fields[: GroupRow._fields.index("split") + 1],
        "lang": result.lang,
        "totalLines": len(result.lines),
        "totalWords": len(result.words),
        "evidence": result.evidence,
        "remarks": result.remarks,
        "words": [_grouping(word, places_of[word.word], result.lines, rows) for word in words],
    }
    details = [_details(word, [result.lines[place] for place in places_of[word.word]], result.lang) for word in words]
    data = {**grouping, **_RULES, "columns": GroupRow._fields, "details": details, "work": _work_name(title, grouping)}
    data["isResumed"] = resuming.EVIDENCE in result.evidence
    write_page(path, "group.html", title, data)


def _work_name(title: str, grouping: dict[str, Any]) -> str:
    """The name under which a browser keeps the work on this grouping.

    Saved work is found only while this stays as it is, and `grouping` with it. Put what is new into `_details`.
    """
    text = json.dumps(grouping, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return hashlib.sha256(f"{title}\n{text}".encode(errors="replace")).hexdigest()[:32]


def _grouping(
    word: WordGroups, places: Sequence[int], lines: Sequence[GroupedLine], rows: Sequence[GroupRow]
) -> dict[str, Any]:
    """All that an edit can refer to: the word's tree, groups and lines."""

    def cells(place: int) -> list[Any]:
        row, leaf = rows[place], lines[place].leaf
        return [place, row.id, row.left, row.keyword, row.right, row.group, leaf, row.confidence, row.leaf, row.split]

    return {
        "word": word.word,
        "merges": [[merge.left, merge.right, round(merge.height, 5)] for merge in word.dendrogram.merges],
        "groups": [
            {
                "number": group.number,
                "label": group.label,
                "collocates": list(group.collocates),
                "typical": list(group.typical_lines),
                "synset": group.synset,
                "gloss": group.gloss,
                "missingSense": group.missing_sense,
            }
            for group in word.groups
        ],
        "unused": [list(synset) for synset in word.unused_synsets],
        "lines": list(map(cells, places)),
    }


def _details(word: WordGroups, lines: Sequence[GroupedLine], lang: str) -> dict[str, Any]:
    """What the page needs to describe groups of its own making, and to quote their lines."""
    vocabulary = Vocabulary(word, lang)

    def cells(grouped: GroupedLine) -> list[Any]:
        line = grouped.line
        left, right, quality = quote(line)
        return [*spaces_around(line), len(left), len(right), quality, vocabulary.found_in(line), grouped.file]

    lemma, pos = word_and_pos(word.word)
    return {
        "lemma": lemma,
        "pos": pos,
        "kinds": [{"kind": group.kind, "phrase": group.phrase} for group in word.groups],
        "synsets": [synset._asdict() for synset in word.synsets],
        "branches": [branch._asdict() for branch in word.branches],
        "vocabulary": vocabulary.collocates,
        "lines": list(map(cells, lines)),
    }
