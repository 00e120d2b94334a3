"""The review page of a grouping: each word's groups, to recut, rename, merge and export."""

from collections import Counter
from typing import Any

from synclean.grouping.results import GroupResult, GroupRow, WordGroups
from synclean.io.files import StrPath
from synclean.review.page import require_room, write_page

DEFAULT_LINES = 100_000


def write_group_page(path: StrPath, result: GroupResult, title: str = "", max_items: int = DEFAULT_LINES) -> None:
    """The page takes whole words, at least one, until it would have more than `max_items` lines."""
    require_room(max_items)
    sizes = Counter(grouped.line.word for grouped in result.lines)
    words: dict[str, dict[str, Any]] = {}
    held = 0
    for word in result.words:
        held += sizes[word.word]
        if words and held > max_items:
            break
        words[word.word] = _described(word)
    for place, (row, grouped) in enumerate(zip(result.rows(), result.lines, strict=True)):
        if row.word in words:
            last_cells = row[GroupRow._fields.index("confidence") :]
            words[row.word]["lines"].append([place, row.id, *grouped.line[:3], row.group, grouped.leaf, *last_cells])
    data = {
        "columns": GroupRow._fields,
        "lang": result.lang,
        "totalLines": len(result.lines),
        "totalWords": len(result.words),
        "evidence": result.evidence,
        "remarks": result.remarks,
        "words": list(words.values()),
    }
    write_page(path, "group.html", title or "Senses", data)


def _described(word: WordGroups) -> dict[str, Any]:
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
        "lines": [],
    }
