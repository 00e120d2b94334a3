"""Taking up a group table where an editor left it. The page's import, `assets/group_table.js`, has the same rules."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from synclean.errors import InputError, bad_file
from synclean.grouping.entries.collocates import Vocabulary, telling_collocates
from synclean.grouping.linking.remarks import on_links
from synclean.grouping.results import TYPICAL_LINES, Group, GroupedLine, GroupResult, WordGroups
from synclean.grouping.shortlist import shortlist
from synclean.io.files import StrPath
from synclean.io.tables.reading import find_table, from_text

EVIDENCE = "the groups of the table"
UNKNOWN_CONFIDENCE = 0.5
NEARLY_A_BRANCH = 0.8  # the share of their lines that a group and a branch have in common, to share a description

_REQUIRED = ("group", "left", "keyword", "right")
_COLUMNS = dict.fromkeys((*_REQUIRED, "word", "label", "synset", "confidence", "split", "file"), ())

_Value = TypeVar("_Value")
_Name = tuple[str, str]  # of a group in the table: its word, and its cell in the column `group`


class SavedLine(NamedTuple):
    """What a row of a group table says about its line."""

    word: str
    group: str  # a number, any name that was typed in its place, or empty for a line that was added
    label: str
    synset: str
    confidence: float
    file: str


def read_saved_groups(path: StrPath, lang: str = "", encoding: str = "") -> list[SavedLine] | None:
    """Read the groups of a table that synclean or its page wrote. Any other file gives None.

    Args:
        path: The file, which `load_concordance` reads too.
        lang: Its language, which helps to tell an older encoding.
        encoding: Its encoding, if the user named one.
    """
    records = find_table(path, _COLUMNS, _REQUIRED, lang, encoding=encoding) or []
    # A concordance may have a column `group` of its own, such as the speaker's.
    if not any(cells["group"].strip() and (cells["label"] + cells["split"]).strip() for _, cells in records):
        return None
    saved = []
    for number, raw in records:
        cells = {name: from_text(cell).strip() for name, cell in raw.items()}
        confidence = _confidence(cells["confidence"])
        if confidence is None:
            raise bad_file(path, f"a confidence is from 0 to 1 or empty, not {cells['confidence'][:40]!r}", number)
        group = re.sub(r"^(\d+)[.,]0+$", r"\1", cells["group"])  # pandas writes 2.0 in a column with an empty cell
        saved.append(SavedLine(cells["word"], group, cells["label"], cells["synset"], confidence, cells["file"]))
    return saved


def with_saved_files(result: GroupResult, path: StrPath, encoding: str = "") -> GroupResult:
    """When a group table's lines are grouped anew, each still comes from the corpus file that the table names."""
    records = find_table(path, _COLUMNS, (*_REQUIRED, "file"), result.lang, encoding=encoding) or []
    if len(records) != len(result.lines):
        return result
    files = (from_text(cells["file"]).strip() for _, cells in records)
    return replace(result, lines=[line._replace(file=file) for line, file in zip(result.lines, files, strict=True)])


def _confidence(cell: str) -> float | None:
    try:
        value = float(cell.replace(",", ".") or UNKNOWN_CONFIDENCE)  # a French spreadsheet saves 0,5
    except ValueError:
        return None
    return value if 0 <= value <= 1 else None


def resume(result: GroupResult, saved: Sequence[SavedLine]) -> GroupResult:
    """Put a table's groups, labels and synsets in the place of a fresh grouping's.

    Args:
        result: The grouping of the table's lines. It gives the dendrogram, collocates and glosses.
        saved: The table's rows, in the order of the result's lines.
    """
    if len(saved) != len(result.lines):
        raise InputError(f"the table has {len(saved):,} rows, but {len(result.lines):,} lines were grouped", "lines")
    places_of = defaultdict(list)
    for place, grouped in enumerate(result.lines):
        places_of[grouped.line.word].append(place)

    lines, words, disputed = list(result.lines), [], []
    for word in result.words:
        places = places_of[word.word]
        describer = _Describer(word, {place: result.lines[place] for place in places}, result.lang)
        groups = []
        for number, members in enumerate(_members(places, result.lines, saved), 1):
            for place in members:
                confidence = saved[place].confidence if saved[place].group else lines[place].confidence
                file = saved[place].file or lines[place].file
                lines[place] = lines[place]._replace(group=number, confidence=confidence, file=file)
            rows = [saved[place] for place in members if saved[place].group]
            groups.append(_with_saved_cells(describer.group(number, members, lines), rows, word))
            if len({(row.label, row.synset) for row in rows if row.label}) > 1:
                disputed.append(f"{word.word} {number}")
        linked = {group.synset for group in groups}
        unused = [synset for synset in word.unused_synsets if synset.id not in linked]
        words.append(replace(word, groups=groups, unused_synsets=unused))
    # The fresh grouping's remarks on links name its own groups, and synsets that the editor may have linked since.
    outdated = on_links(result.words)
    others = [remark for remark in result.remarks if remark not in outdated]
    evidence, remarks = [EVIDENCE, *result.evidence], _remarks(saved, disputed) + others + on_links(words)
    return replace(result, lines=lines, words=words, evidence=evidence, remarks=remarks)


def _members(places: Sequence[int], lines: Sequence[GroupedLine], saved: Sequence[SavedLine]) -> list[list[int]]:
    """Each group's lines, in the table's order of groups. A line without one goes where most of its like are."""
    named: defaultdict[_Name, list[int]] = defaultdict(list)
    votes: defaultdict[int, list[_Name]] = defaultdict(list)
    for place in places:
        if saved[place].group:
            named[saved[place].word, saved[place].group].append(place)
            votes[lines[place].group].append((saved[place].word, saved[place].group))
    destinations = {fresh: _most_common(names) for fresh, names in votes.items()}
    new: defaultdict[int, list[int]] = defaultdict(list)
    for place in places:
        if saved[place].group:
            continue
        fresh = lines[place].group
        (named[destinations[fresh]] if fresh in destinations else new[fresh]).append(place)
    # Numbers by their value, so that 10 comes after 9; then typed names, as they come.
    order = sorted(named, key=lambda name: float(name[1]) if name[1].isdecimal() else float("inf"))
    return [sorted(named[name]) for name in order] + [new[fresh] for fresh in sorted(new)]


def _with_saved_cells(group: Group, rows: Sequence[SavedLine], word: WordGroups) -> Group:
    """A row that was given another number in a spreadsheet still has its old label and synset, so most rows decide."""
    if not rows:
        return group
    labels = [row.label for row in rows if row.label]
    synset = _most_common(row.synset for row in rows)
    glosses = {each.synset: each.gloss for each in word.groups if each.synset}
    glosses |= {each.id: each.gloss for each in word.unused_synsets}
    glosses |= {each.id: each.gloss for each in word.synsets}
    return replace(
        group,
        label=_most_common(labels) if labels else group.label,
        synset=synset,
        gloss=glosses.get(synset, ""),
        missing_sense=group.missing_sense and not synset,
    )


class _Describer:
    """Describes any set of one word's lines from what the fresh grouping says of its groups and branches."""

    def __init__(self, word: WordGroups, lines: dict[int, GroupedLine], lang: str) -> None:
        self._word, self._lines = word, lines
        self._vocabulary = Vocabulary(word, lang)
        self._found = {place: self._vocabulary.found_in(grouped.line) for place, grouped in lines.items()}
        self._everywhere = Counter(number for found in self._found.values() for number in found)
        self._node_sizes = self._lines_under_nodes(lines)

    def group(self, number: int, members: Sequence[int], resumed: Sequence[GroupedLine]) -> Group:
        """The group of these lines. `resumed` has their confidences from the table."""
        fresh = Counter(self._lines[place].group for place in members)
        for group in self._word.groups:
            if fresh[group.number] == group.size == len(members):
                return replace(group, number=number)
        typical = sorted(members, key=lambda place: -resumed[place].confidence)[:TYPICAL_LINES]
        inside = self._lines_under_nodes(members)
        overlaps = {
            branch.node: inside[branch.node] / (len(members) + self._node_sizes[branch.node] - inside[branch.node])
            for branch in self._word.branches
        }
        branch = max(self._word.branches, key=lambda branch: overlaps[branch.node], default=None)
        if branch and overlaps[branch.node] >= NEARLY_A_BRANCH:
            group = Group(number, branch.label, len(members), branch.collocates, typical)
            return replace(group, kind=branch.kind, phrase=branch.phrase)
        telling = telling_collocates([self._found[place] for place in members], self._everywhere, len(self._lines))
        collocates = [self._vocabulary.collocates[each] for each in telling]
        return Group(number, ", ".join(collocates[:3]) or f"group {number}", len(members), collocates, typical)

    def _lines_under_nodes(self, places: Iterable[int]) -> list[int]:
        merges = self._word.dendrogram.merges
        counts = [0] * (len(merges) + 1)
        for place in places:
            counts[self._lines[place].leaf] += 1
        for merge in merges:
            counts.append(counts[merge.left] + counts[merge.right])
        return counts


def _most_common(values: Iterable[_Value]) -> _Value:
    """Of equally common ones, the first."""
    return Counter(values).most_common(1)[0][0]


def _remarks(saved: Sequence[SavedLine], disputed: Sequence[str]) -> list[str]:
    remarks = ["The table's groups, labels and synsets were kept; --afresh groups its lines anew."]
    if added := sum(not line.group for line in saved):
        remarks.append(f"Lines without a group were put with those most like them: {added:,}.")
    if disputed:
        shown = shortlist(disputed)
        remarks.append(f"The rows of a group differ in label or synset ({shown}); the most frequent was taken.")
    return remarks
