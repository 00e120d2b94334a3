"""The published method: Lau and Luk's position-weighted overlap of two lines' contexts."""

import numpy as np
from scipy.spatial.distance import squareform

from synclean.grouping.contexts import Contexts
from synclean.grouping.settings import GroupSettings
from synclean.grouping.similarity import Matrix, Similarity, dot_products, feature_matrix
from synclean.numeric.arrays import Floats, Ints, offsets_of, ranges
from synclean.numeric.clustering import build_tree, order_tied_top
from synclean.numeric.dendrogram import Merge
from synclean.text.languages import written_without_spaces

MOST_LEAVES = 4_000
DEFAULT_GROUPS = 5

_FLOOR = 0.1  # what a shared unit adds, however far away
_CELLS_AT_ONCE = 2**22
_FUNCTION_TAGS = frozenset(("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ", *"cpruy"))  # UD's and Peking's
_SENTENCE_ENDS = frozenset(".!?…。！？؟।")


def positional_similarity(contexts: Contexts, settings: GroupSettings, lang: str) -> Similarity:
    """Each unit that two lines share on one side adds max(R^i · R^|i−j|, 0.1), averaged over both directions.

    That is the floor for every shared unit, plus an excess that is zero unless both are near the keyword.
    """
    lines, units, distances = _nearest_occurrences(contexts, settings, lang)
    shape = contexts.line_count, int(units.max(initial=0)) + 1
    present = feature_matrix(lines, units, np.ones(len(lines)), shape)

    excess = _excess(settings.ratio, int(distances.max(initial=0)))
    reach = len(excess)
    near = distances <= reach
    lines, places = lines[near], distances[near] - 1
    units = np.unique(units[near], return_inverse=True)[1] * reach
    shape = contexts.line_count, int(units.max(initial=0)) + max(reach, 1)
    placed = feature_matrix(lines, units + places, np.ones(len(lines)), shape)
    step = max(1, _CELLS_AT_ONCE // max(2 * reach * reach, 1))

    def similarity(ones: Ints, others: Ints) -> Floats:
        values = dot_products(present[ones], present[others])
        values *= _FLOOR
        for start in range(0, len(ones) if reach else 0, step):
            spread = _spread(placed[ones[start : start + step]], excess)
            values[start : start + step] += dot_products(spread, placed[others])
        return values.round(9, out=values)  # so that equal sums tie, in whatever order they were added

    return similarity


def _spread(placed: Matrix, excess: Floats) -> Matrix:
    """For each unit of a line, what it would add at each distance in another line."""
    rows, columns = placed.nonzero()
    reach = len(excess)
    every_place = ranges(columns - columns % reach, np.full(len(columns), reach))
    return feature_matrix(rows.repeat(reach), every_place, excess[columns % reach].ravel(), placed.shape)


def positional_tree(similarities: Floats, link: str) -> list[Merge]:
    """Heights are 1 / (1 + similarity), so groups with a pair that shares nothing tie at 1."""
    merges = build_tree(1 / (1 + squareform(similarities, checks=False)), link)
    return order_tied_top(merges, similarities)


def _excess(ratio: float, furthest: int) -> Floats:
    """What a unit at distances i + 1 and j + 1 adds above the floor, as far as that is anything."""
    i = np.arange(1, min(furthest, int(np.log(_FLOOR) / np.log(ratio))) + 1)
    one_way = np.maximum(ratio ** (i[:, None] + abs(i[:, None] - i)), _FLOOR)
    return (one_way + one_way.T) / 2 - _FLOOR


def _nearest_occurrences(contexts: Contexts, settings: GroupSettings, lang: str) -> tuple[Ints, Ints, Ints]:
    """Line, unit and distance of each unit's nearest occurrence. The same unit on the other side is another."""
    if settings.context == "sentence":
        contexts = _in_sentence(contexts)
    contexts = contexts.words
    if settings.units == "characters" or (settings.units == "auto" and written_without_spaces(lang)):
        contexts = contexts.characters().words
    if settings.context == "fixed":
        contexts = contexts.within(settings.window)
    names = contexts.lemmas
    if settings.tags:
        contexts = contexts.keep(np.array([tag not in _FUNCTION_TAGS for tag in contexts.tags], bool)[contexts.types])
        names = [f"{lemma}\t{tag}" for lemma, tag in zip(contexts.lemmas, contexts.tags, strict=True)]
    numbers, distinct = contexts.numbered(names)
    first = np.unique(contexts.runs.astype(np.int64) * len(distinct) + numbers, return_index=True)[1]
    return contexts.lines[first], (2 * numbers + contexts.sides)[first], contexts.distances[first]


def _in_sentence(contexts: Contexts) -> Contexts:
    is_end = np.array([form in _SENTENCE_ENDS for form in contexts.forms], bool)[contexts.types]
    ends_before = offsets_of(is_end.astype(np.int64))
    run_start = np.arange(len(is_end)) + 1 - contexts.distances
    return contexts.keep(ends_before[1:] == ends_before[run_start])
