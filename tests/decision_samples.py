"""Random decisions on random wordnets, and what applying them must give."""

from hypothesis import strategies as st

from synclean import Decision
from wordnet_samples import IDS, WORDS, wordnets


def naively_applied(synsets, decisions):
    """Every decision refers to the original: first all that is wrong leaves, then all that is new arrives."""
    result = {synset: set(literals) for synset, literals in synsets.items()}
    for decision in decisions:
        if decision.wrong:
            result[decision.synset].remove(decision.literal)
    for decision in decisions:
        if decision.move_to or decision.replace_with or decision.label == "add":
            result.setdefault(decision.move_to or decision.synset, set()).add(decision.replace_with or decision.literal)
    return {synset: sorted(literals) for synset, literals in result.items() if literals}


@st.composite
def reviews(draw):
    """A wordnet with one literal that stays, and decisions on some others."""
    synsets = draw(wordnets)
    pairs = [(synset, literal) for synset, literals in synsets.items() for literal in literals]
    targets, spellings = st.just("") | st.sampled_from(IDS), st.just("") | st.sampled_from(WORDS)
    decisions = [Decision(*pair, "wrong", draw(targets), draw(spellings)) for pair in pairs if draw(st.integers(0, 2))]
    new_pairs = draw(st.lists(st.tuples(st.sampled_from(IDS), st.sampled_from(WORDS)), max_size=3))
    decisions += [Decision(*pair, "add") for pair in new_pairs if pair not in pairs]
    return synsets | {"00000009-n": ["fin", "bout"]}, decisions
