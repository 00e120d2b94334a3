"""A word for a synset that its suspects would leave empty: the accountant loses `Dracula` and gets `comptable`."""

from collections.abc import Sequence
from dataclasses import replace

from synclean.checking.combined.as_given import AsGiven
from synclean.checking.combined.better_synsets import Scoring
from synclean.checking.combined.context import Context
from synclean.checking.results import Verdict
from synclean.wordnet.model import Synset

GOOD_ENOUGH = 0.2  # A word is suggested only if its chance of being wrong is lower.

_MOST_CANDIDATES = 3


def better_words(
    context: Context, parts: Sequence[AsGiven], verdicts: Sequence[Sequence[Verdict]], scoring: Scoring
) -> list[dict[int, str]]:
    """For each part, the word to suggest by its synset's place. `verdicts` are those of the pairs."""
    wanted = [
        {place: _candidates(context, given, place) for place in _emptied(given, each)}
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
            if ranked and ranked[0][0] < GOOD_ENOUGH:
                found[place] = ranked[0][1]
    return suggested


def _emptied(given: AsGiven, verdicts: Sequence[Verdict]) -> list[int]:
    """The places of the synsets in which each literal is a suspect, or else is settled as wrong."""
    kept = set()
    for (place, literal), pair in zip(given.literals, given.pair_of.tolist(), strict=True):
        settled = (given.proofread[place].given.settled or {}).get(literal)
        if settled == "right" or (settled != "wrong" and verdicts[pair] != "suspect"):
            kept.add(place)
    return [place for place in range(len(given.proofread)) if place not in kept]


def _candidates(context: Context, given: AsGiven, place: int) -> list[Synset]:
    """The synset as it would be with each candidate for its only literal."""
    wordnet, synset = context.wordnet, given.pairs.synsets[place]
    concept = int(wordnet.concepts_of(given.pairs.synset_nodes)[place])
    own = set(map(wordnet.vocabulary.key_of, synset.literals))
    words = [word for word in wordnet.knowledge.dictionary.words(concept) if wordnet.vocabulary.key_of(word) not in own]
    return [replace(synset, literals=[word], senses=()) for word in words[:_MOST_CANDIDATES]]
