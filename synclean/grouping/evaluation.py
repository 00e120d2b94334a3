"""Scoring a group table against senses that people assigned."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from statistics import fmean
from typing import NamedTuple

from synclean.errors import bad_file
from synclean.grouping.measures import Cells, agreement, matched_agreement
from synclean.io.files import StrPath
from synclean.io.tables.reading import Record, from_text, read_table

_Key = tuple[str, str]  # a line's word, where its id is not enough, and its id


class CurvePoint(NamedTuple):
    groups: int
    recall: float
    precision: float
    accuracy: float
    ari: float
    bcubed_f: float


class SenseEvaluation:
    """Each measure is taken per word, and averaged by the words' numbers of lines."""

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

    def figures(self) -> dict[str, float]:
        ids = [line_id for lines in self._senses.values() for line_id, _ in lines]
        words = self._cells({line_id: row.cells["group"].strip() for line_id, row in self._rows.items()})
        together = self._cells(dict.fromkeys(ids, "1"))
        return {
            "lines": len(ids),
            "words": len(words),
            "reported": fmean(line_id in self._rows for line_id in ids),
            **_weighted(words),
            "groups_per_word": fmean(len({group for _, group in cells}) for cells in words),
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
            measured = _weighted(self._cells(cut))
            points.append(CurvePoint(groups, *(round(measured[name], 4) for name in CurvePoint._fields[1:])))
        return points

    def _leaf(self, row: Record) -> tuple[str, int, int]:
        try:
            return row.cells["word"], int(row.cells["leaf"]), int(row.cells["split"])
        except ValueError:
            problem = "a curve needs the numbers in the columns leaf and split, as synclean group writes them"
            raise bad_file(self._result_path, problem, row.line) from None

    def _cells(self, group_of: Mapping[_Key, str]) -> list[Cells]:
        """A line without a group stands alone."""
        return [
            Counter((sense, group_of.get(line_id) or (line_id,)) for line_id, sense in lines)
            for lines in self._senses.values()
        ]


def _by_key(path: StrPath, records: Iterable[Record], by_word: bool) -> dict[_Key, Record]:
    found: dict[_Key, Record] = {}
    for record in records:
        word, line_id = (from_text(record.cells[name]).strip() for name in ("word", "id"))
        if (first := found.setdefault((word * by_word, line_id), record)) is not record:
            raise bad_file(path, f"line {first.line} has the same id; give each line its own", record.line)
    return found


def _weighted(words: Iterable[Cells]) -> dict[str, float]:
    measured, weights = zip(*((agreement(c) | matched_agreement(c), c.total()) for c in words), strict=True)
    return {name: fmean([figures[name] for figures in measured], weights) for name in measured[0]}
