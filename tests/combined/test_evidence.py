"""Single kinds of evidence, on wordnets small enough to say what each figure must show."""

from synclean import Relation, Synset, Wordnet
from synclean.checking.combined.concept_building import build_concepts
from synclean.checking.combined.examination import Examiner
from synclean.checking.combined.pairs import Pairs
from synclean.checking.combined.survey import Survey
from synclean.checking.combined.weights import shipped_weights

SWIM, SWIMMER, RACE, BANK, SHORE, SLOPE = (f"0000000{number}-n" for number in range(1, 7))
SOURCE = Wordnet(
    [
        Synset(["swim"], SWIM, gloss="moving through water", relations=[Relation("derivation", SWIMMER)]),
        Synset(["swimmer"], SWIMMER, gloss="an athlete who swims"),
        Synset(["race"], RACE, gloss="a contest of speed", relations=[Relation("hyponym", SWIM)]),
        Synset(["bank"], BANK, gloss="a firm that lends money"),
        Synset(["shore"], SHORE, gloss="land beside water", relations=[Relation("hypernym", SLOPE)]),
        Synset(["slope"], SLOPE, gloss="slanting ground"),
    ],
    "en",
)


def wordnet(lang, literals):
    return Wordnet([Synset(words, synset) for synset, words in literals.items()], lang)


def figures(french, literal, synsets, references=()):
    """Each figure's value for the literal in each of the synsets."""
    examiner = Examiner(
        Survey(wordnet("fr", french).synsets, "fr", build_concepts(SOURCE, references)), shipped_weights()
    )
    pairs = Pairs(examiner.survey, [Synset([literal], synset) for synset in synsets])
    return examiner.second_round(examiner.first_round(pairs), None, []).figures


def test_a_cognate_in_the_gloss_counts():
    there, elsewhere = figures({BANK: ["banque"]}, "athlète", [SWIMMER, BANK])["cognates_nearby.in_gloss"]
    assert there > 0.9 > elsewhere


def test_a_derived_word_in_a_related_synset_counts():
    there, elsewhere = figures({SWIMMER: ["plongeur"]}, "plongée", [SWIM, BANK])["meaning_of_family.related"]
    assert there > elsewhere == 0


def test_a_chain_of_relations_ties_two_meanings():
    there, elsewhere = figures({SWIMMER: ["nage"]}, "nage", [RACE, SLOPE])["meaning_by_relations.mean"]
    assert there > elsewhere + 0.5


def test_the_usual_equivalent_is_missed_where_a_reference_has_another_word():
    spanish = wordnet("es", {SHORE: ["ribera"], SLOPE: ["ribera"], BANK: ["banco"]})
    assert figures({SHORE: ["rive"]}, "rive", [SLOPE, BANK], [spanish])["equivalents.here"].tolist() == [1, 0]
