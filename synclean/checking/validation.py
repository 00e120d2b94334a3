"""What a synset must be before any method sees it."""

from collections.abc import Sequence
from dataclasses import replace

from synclean import limits
from synclean.checking.results import LiteralResult, SynsetResult
from synclean.errors import InputError
from synclean.wordnet.loading import distinct_literals
from synclean.wordnet.model import Synset, canonical_pos


def validated(synset: Synset) -> Synset:
    """The synset with each literal once. Raises for one that cannot be judged."""
    limits.enforce(len(synset.literals), limits.LITERALS_PER_SYNSET, "literals in one synset", "synset.literals")
    literals = distinct_literals(synset)
    if not literals:
        raise InputError("the synset has no literals", "synset.literals")
    limits.enforce(max(map(len, literals)), limits.LITERAL_CHARACTERS, "characters in a literal", "synset.literals")
    if synset.pos:
        canonical_pos(synset.pos)
    return synset if len(literals) == len(synset.literals) else replace(synset, literals=literals, senses=())


def refused(synset: Synset, error: InputError) -> SynsetResult:
    """The result of a bad synset in a batch: its literals are still reported."""
    results = [LiteralResult(literal, "unknown", None, str(error)) for literal in distinct_literals(synset)]
    return SynsetResult(synset, results, error=str(error))


def split_valid(synsets: Sequence[Synset]) -> tuple[list[Synset], dict[int, SynsetResult]]:
    """The synsets that can be judged, and the result of each other one by its place."""
    valid, results = [], {}
    for place, synset in enumerate(synsets):
        try:
            valid.append(validated(synset))
        except InputError as error:
            results[place] = refused(synset, error)
    return valid, results
