"""A word for a synset that its suspects would leave empty: the accountant loses `Dracula` and gets `comptable`."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from synclean.checking.combined.as_given import AsGiven
from synclean.checking.combined.context import Context
from synclean.checking.combined.tables.pairs import Pairs
from synclean.checking.results import Verdict
from synclean.numeric.arrays import Ints
from synclean.wordnet.model import Synset

# It judges further synsets, and gives the scores of their pairs by node and look-up key.
Scoring = Callable[[Sequence[Synset]], Mapping[tuple[int, str], float]]

# A word is suggested only if its chance of being wrong is lower. The best of several looks better than it is.
GOOD_ENOUGH = 0.075

_MOST_LISTED = 3
_MOST_BORROWED = 2


def better_words(
    context: Context,
    parts: Sequence[AsGiven],
    verdicts: Sequence[Sequence[Verdict]],
    scoring: Scoring,
    threshold: float,
) -> list[dict[int, str]]:
    """For each part, the word to suggest by its synset's place. `verdicts` are those of the pairs."""
    wanted = [
        _candidates(context, given.pairs, emptied_synsets(given, each))
        for given, each in zip(parts, verdicts, strict=True)
    ]
    scores = scoring([synset for part in wanted for synsets in part.values() for synset in synsets])
    key_of = context.wordnet.vocabulary.key_of
    suggested: list[dict[int, str]] = [{} for _ in parts]
    for found, given, part in zip(suggested, parts, wanted, strict=True):
        for place, synsets in part.items():
            node = int(given.pairs.synset_nodes[place])
            words = [synset.literals[0] for synset in synsets]
            ranked = sorted((scores.get((node, key_of(word)), 1.0), word) for word in words)
            if ranked and ranked[0][0] < min(GOOD_ENOUGH, threshold):
                found[place] = ranked[0][1]
    return suggested


def emptied_synsets(given: AsGiven, verdicts: Sequence[Verdict]) -> list[int]:
    """The places of the synsets in which each literal is a suspect, or else is settled as wrong."""
    kept = set()
    for (place, literal), pair in zip(given.literals, given.pair_of.tolist(), strict=True):
        settled = (given.proofread[place].given.settled or {}).get(literal)
        if settled == "right" or (settled != "wrong" and verdicts[pair] != "suspect"):
            kept.add(place)
    return [place for place in range(len(given.proofread)) if place not in kept]


def _candidates(context: Context, pairs: Pairs, places: Sequence[int]) -> dict[int, list[Synset]]:
    """For each of these synsets, how it would be with each candidate for its only literal."""
    if not places:
        return {}
    wordnet, key_of = context.wordnet, context.wordnet.vocabulary.key_of
    concepts = wordnet.concepts_of(pairs.synset_nodes[list(places)])
    candidates = {}
    for place, concept, borrowed in zip(places, concepts.tolist(), _borrowed(context, concepts), strict=True):
        synset = pairs.synsets[place]
        own = set(map(key_of, synset.literals))
        words = [each for each in wordnet.knowledge.dictionary.words(concept) if key_of(each) not in own][:_MOST_LISTED]
        if not words:
            words = list(islice((each for each in borrowed if key_of(each) not in own), _MOST_BORROWED))
        candidates[place] = [replace(synset, literals=[word], senses=()) for word in words]
    return candidates


def _borrowed(context: Context, concepts: Ints) -> list[Iterator[str]]:
    """For each concept, the wordnet's words for other senses of its source words, the most trusted first."""
    rivals = context.wordnet.concepts.rivals.cells(concepts)
    cells = context.trusted.literals.cells(rivals.columns)
    trust: list[dict[int, float]] = [defaultdict(float) for _ in concepts]
    nodes = {}
    for place, node, word, weight in zip(
        rivals.owners[cells.owners].tolist(),
        rivals.columns[cells.owners].tolist(),
        cells.columns.tolist(),
        cells.values.tolist(),
        strict=True,
    ):
        trust[place][word] += weight
        nodes[place, word] = node

    def spellings(place: int) -> Iterator[str]:
        vocabulary = context.wordnet.vocabulary
        for word in sorted(trust[place], key=lambda word: (-trust[place][word], word)):
            literals = context.wordnet.synset_at[nodes[place, word]].literals
            if alike := [each for each in literals if vocabulary.key_of(each) == vocabulary.keys[word]]:
                yield max(alike).strip()  # It is the one in lower case.

    return list(map(spellings, range(len(concepts))))
