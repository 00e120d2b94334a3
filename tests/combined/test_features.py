"""Single features, on wordnets small enough to say what each must show."""

from dataclasses import replace

import numpy as np
import pytest

import synclean
from combined_samples import features_of
from synclean import InputError, Relation, Synset, Wordnet
from synclean.checking.combined import measuring
from synclean.checking.combined.model.weights import shipped_weights

SWIM, SWIMMER, RACE, BANK, SHORE, SLOPE = (f"0000000{number}-n" for number in range(1, 7))
SOURCE = Wordnet(
    [
        Synset(["swim"], SWIM, gloss="moving through water", relations=[Relation("derivation", SWIMMER)]),
        Synset(["swimmer"], SWIMMER, gloss="an athlete who swims"),
        Synset(["race"], RACE, gloss="a contest of speed", relations=[Relation("hyponym", SWIM)]),
        Synset(["bank"], BANK, gloss="a firm that lends money"),
        Synset(["shore", "bank"], SHORE, gloss="land beside water", relations=[Relation("hypernym", SLOPE)]),
        Synset(["slope"], SLOPE, gloss="slanting ground"),
    ],
    "en",
)


def wordnet(lang, literals, name=""):
    return Wordnet([Synset(words, synset) for synset, words in literals.items()], lang, name)


def features(french, literal, synsets, references=(), **fields):
    """Each feature's value for the literal in each of the synsets."""
    asked = [Synset([literal], synset, **fields) for synset in synsets]
    return features_of(wordnet("fr", french).synsets, asked, SOURCE, references)


def test_a_cognate_in_the_gloss_counts():
    there, elsewhere = features({BANK: ["banque"]}, "athlète", [SWIMMER, BANK])["cognates_nearby.in_gloss"]
    assert there > 0.9 > elsewhere


@pytest.mark.parametrize(
    ("known", "asked"), [("plongeur", "plongée"), ("Schwimmer", "Brustschwimmer"), ("游泳者", "游泳")]
)
def test_a_word_with_the_same_piece_in_a_related_synset_counts(known, asked):
    there, elsewhere = features({SWIMMER: [known]}, asked, [SWIM, BANK])["pieces.closest"]
    assert there > elsewhere + 0.2


def test_a_chain_of_relations_ties_two_meanings():
    there, elsewhere = features({SWIMMER: ["nage"]}, "nage", [RACE, SLOPE])["meaning.mean_by_relations"]
    assert there > elsewhere + 0.5


def test_languages_that_have_one_word_for_two_meanings_are_counted():
    spanish = wordnet("es", {SHORE: ["ribera"], SLOPE: ["ribera"], BANK: ["banco"]})
    finnish = wordnet("fi", {SHORE: ["penger"], SLOPE: ["penger"]})
    found = features({SHORE: ["rive"]}, "rive", [SLOPE, BANK], [spanish, finnish])
    assert np.expm1(found["colexification.agree"]).round().tolist() == [2, 0]
    assert np.expm1(found["colexification.could_agree"]).round().tolist() == [2, 1]


def test_the_dictionary_tells_a_words_senses():
    found = features({}, "banque", [BANK, SHORE, SWIM], [wordnet("fr", {BANK: ["banque"]}, "Wiktionary")])
    assert found["dictionary.listed"].tolist() == [1, 0, 0]
    assert (found["dictionary_translation.rivals"] > 0).tolist() == [False, True, False]


def test_a_second_translation_tells_which_sense_is_meant():
    found = features({}, "berge", [SHORE, BANK], translations={"berge": ["bank", "shore"]})
    assert found["bilingual.above_best_rival"].tolist() == [1, -1]


@pytest.mark.parametrize("change", ["group", "feature"])
def test_a_renamed_feature_does_not_go_unnoticed(monkeypatch, change):
    first, *others = measuring.SECOND_ROUND
    if change == "group":
        renamed = first._replace(name="reliance")
    else:
        renamed = first._replace(measure=lambda found: {f"{x}s": values for x, values in first.measure(found).items()})
    monkeypatch.setattr(measuring, "SECOND_ROUND", (renamed, *others))
    with pytest.raises(InputError, match="do not match the features"):
        synclean.check([Synset(["rive"], SHORE)], source=SOURCE)


def test_weights_with_a_group_that_is_not_measured_are_refused(tmp_path):
    weights = shipped_weights()
    names = [name.replace("contexts.", "surroundings.") for name in weights.score.names]
    replace(weights, score=replace(weights.score, names=names)).save(tmp_path / "w.npz")
    with pytest.raises(InputError, match="surroundings"):
        synclean.check([Synset(["rive"], SHORE)], weights=tmp_path / "w.npz")
