"""Faults of form, and better words for synsets that would be left empty."""

from dataclasses import replace

import pytest

import synclean
from combined_samples import ACCOUNTANT, BANK, COIL, FRENCH, LIGHTER, SHORE, WATER, by_pair, french, tab
from support import run, table
from synclean import Checker, CheckSettings, Knowledge, Synset, Wordnet
from synclean.checking.combined import better_words
from synclean.checking.forms.proofreading import Proofreader
from training.check.forms import count_faults

FINNISH_IN_M = ["strontium", "fermium", "tallium", "natrium", "torium"]  # Each has a form in `-mi`.


def faults_of(literals, source_words, lang="fr", listed=(), others=(), pos="n"):
    """The form and correction of each faulty literal, where the dictionary has `listed` for the meaning."""
    synset = Synset(literals, f"00000001-{pos}")
    source = Wordnet([Synset(source_words, synset.id)], "en")
    dictionary = [Wordnet([Synset(listed, synset.id)], lang, "Wiktionary")] if listed else "none"
    synsets = [synset, *(Synset([word], f"{number:08d}-{pos}") for number, word in enumerate(others, 2))]
    proofread = Proofreader(synsets, Knowledge(source, dictionary).select(synsets, lang)).whole()[0]
    return {literal: fault[:2] for literal, fault in proofread.faults.items()}


@pytest.mark.parametrize(
    ("lang", "literals", "source_word", "form", "correction"),
    [
        ("fr", ["Salle de cinéma"], "cinema", "capital", "salle de cinéma"),
        ("fr", ["Nature Morte"], "still life", "capital", "nature morte"),
        ("fr", ["Encre_de_Chine"], "drawing ink", "capital", "encre_de_Chine"),
        ("fr", ["Thermistance"], "thermistor", "capital", "thermistance"),
        ("fr", ["maisons", "maison"], "house", "inflected", "maison"),
        ("fr", ["calculs rénaux", "calcul rénal"], "kidney stone", "inflected", "calcul rénal"),
        ("de", ["Hunde", "Hund"], "dog", "inflected", "Hund"),
        ("fr", ["ecureuil", "écureuil"], "squirrel", "accent", "écureuil"),
        ("fr", ["horace mann"], "Horace Mann", "typo", "Horace Mann"),
        ("it", ["caminata", "camminata"], "walk", "typo", "camminata"),
        ("fr", ["point d’eau", "point d'eau"], "spring", "duplicate", "point d'eau"),
        ("fr", ["point_d'eau", "point d'eau"], "spring", "duplicate", "point d'eau"),
        ("fr", ["Ã©tÃ©"], "summer", "garbled", "été"),
        ("sl", ["hiÅ¡a"], "house", "garbled", "hiša"),
        ("sl", ["hiĹˇa"], "house", "garbled", "hiša"),
        ("sl", ["kavÄ\x8d"], "sofa", "garbled", "kavč"),
        ("ru", ["РґРѕРј"], "house", "garbled", "дом"),
        ("zh", ["钱"], "money", None, None),
        ("cs", ["Úžas"], "Amazement", None, None),
        ("fr", ["d\ufffdbut"], "start", "garbled", ""),
        ("fr", ["guide d%27onde"], "waveguide", "garbled", "guide d'onde"),
        ("fr", ["moteur#moteur thermique"], "engine", "markup", "moteur"),
        ("fr", ["[[rivage|rive]]"], "shore", "markup", "rive"),
        ("fr", ["Bégonia|it=begonia"], "begonia", "markup", "bégonia"),
        ("fr", ["fr&amp;eacute;n&amp;eacute;sie"], "frenzy", "markup", "frénésie"),
        ("ro", ["[se] spăla", "spăla"], "wash", None, None),
        ("de", ["Haus", "Häuschen"], "house", None, None),
        ("fr", ["Dracula"], "accountant", None, None),
        ("fr", ["Mer Rouge"], "Red Sea", None, None),
        ("fr", ["Terre", "terre"], "Earth", None, None),
        ("fr", ["ciseaux", "ciseau"], "scissors", None, None),
        ("fr", ["clé", "clef"], "key", None, None),
        ("fr", ["côte", "cote", "côté"], "side", None, None),
        ("fr", ["ADN", "C#", "100%"], "code", None, None),
        ("zh", ["可以+的", "可以"], "possible", None, None),
    ],
)
def test_the_first_literals_fault_is_named_and_corrected(lang, literals, source_word, form, correction):
    assert faults_of(literals, [source_word], lang) == ({literals[0]: (form, correction)} if form else {})


@pytest.mark.parametrize(
    ("lang", "pos", "literals", "source_word", "listed", "others"),
    [
        ("is", "n", ["tonn"], "ton", [], ["tönn"]),  # The twin is a tooth.
        ("sl", "n", ["sifon"], "siphon", [], ["šifon"]),
        ("hr", "n", ["mladica"], "sapling", [], ["čaj", "ćup", "kuća", "noć"]),  # `mladića` is "of a young man".
        ("is", "n", ["gráða"], "gradient", ["doði", "sleði", "korði", "kjuði", "skaði", "kláði"], ["gráða"] * 2),
        ("fi", "n", ["egotismi"], "egotism", ["realismi", "turismi", "autismi", *FINNISH_IN_M], []),
        ("it", "a", ["stellato"], "starry", [], ["stellare"]),
        ("id", "n", ["peninju", "petinju"], "boxer", ["pegulat"], ["petinju bayaran", "petinju amatir"]),
        ("is", "v", ["blakra", "blaka"], "flap", [], []),
        ("it", "n", ["borsetto"], "bag", ["borsetta"], []),
        ("eu", "n", ["titanio"], "titanium", ["titanioa"], []),
    ],
)
def test_a_rare_word_is_not_corrected_into_another(lang, pos, literals, source_word, listed, others):
    assert faults_of(literals, [source_word], lang, listed, others, pos) == {}


def test_a_look_alike_gets_its_accent_only_in_a_wordnet_that_has_lost_them():
    words = [f"š{letter}{other}ka" for letter in "bcdfg" for other in "bcdfg"]
    dictionary = Wordnet([Synset([each], f"{n:08d}-n") for n, each in enumerate(words, 100)], "sl", "Wiktionary")

    def correction(spelt):
        others = [replace(each, literals=[spelt(each.literals[0])]) for each in dictionary.synsets]
        synsets = [Synset(["sifon"], source_words=["chiffon", "siphon"]), Synset(["šifon"]), *others]
        source = Wordnet([Synset(["thing"], each.id) for each in others], "en")
        proofreader = Proofreader(synsets, Knowledge(source, [dictionary]).select(synsets, "sl"))
        return proofreader.whole()[0].corrected.literals

    assert correction(lambda word: word.replace("š", "s")) == ["šifon"]
    assert correction(lambda word: word + "r") == ["sifon"]


def test_a_long_word_gets_its_accents_from_a_twin_with_another_meaning():
    assert faults_of(["pocitac"], ["mainframe"], "cs", others=["počítač"]) == {"pocitac": ("accent", "počítač")}


def test_a_changed_letter_is_a_typo_only_beside_the_dictionarys_word():
    assert faults_of(["spaguetti", "spaghetti"], ["pasta"]) == {}
    assert faults_of(["spaguetti"], ["pasta"], listed=["spaghetti"]) == {"spaguetti": ("typo", "spaghetti")}


def test_a_word_that_is_cut_short_is_a_typo():
    assert faults_of(["littératur"], ["writing"], listed=["littérature"]) == {"littératur": ("typo", "littérature")}


def test_a_correction_keeps_the_wordnets_notation():
    assert faults_of(["Rive (gauche)"], ["bank"], listed=["rive"]) == {"Rive (gauche)": ("capital", "rive (gauche)")}


def test_a_plural_that_the_dictionary_has_for_the_meaning_is_no_fault():
    assert faults_of(["vacances", "vacance"], ["holiday"])
    assert not faults_of(["vacances", "vacance"], ["holiday"], listed=["vacances", "congé"])


def test_spaces_are_restored_only_in_a_wordnet_that_has_lost_them():
    phrases = [f"salle de {letter}{other}" for letter in "abcde" for other in "abcde"]
    dictionary = Wordnet([Synset([each], f"{n:08d}-n") for n, each in enumerate(phrases, 100)], "fr", "Wiktionary")

    def correction(others):
        synsets = [Synset(["salledebain"], source_words=["bath room"]), *(Synset([each]) for each in others)]
        proofreader = Proofreader(synsets, Knowledge("none", [dictionary]).select(synsets, "fr"))
        return proofreader.whole()[0].corrected.literals

    assert correction([each.replace(" ", "") for each in phrases]) == ["salle de bain"]
    assert correction(phrases) == ["salledebain"]


TWINS = {
    WATER: [*FRENCH[WATER], "Ressort", "ressorts"],
    BANK: ["Banque"],
    SHORE: ["[[rive]]", "berge", "rivage"],
}


def test_twins_and_capitals_score_as_the_one_right_spelling(files, example_index):
    clean = by_pair(synclean.check(french(), example_index, **files.keywords))
    result = synclean.check(french(**TWINS), example_index, **files.keywords)
    rows = by_pair(result)
    for (synset, literal), row in rows.items():
        if row.form != "markup":
            assert row[2:9] == clean[synset, row.suggestion if row.form else literal][2:9]
    assert [rows[WATER, each].form for each in ("ressort", "Ressort", "ressorts")] == ["", "capital", "inflected"]
    markup = rows[SHORE, "[[rive]]"]
    assert (markup.verdict, markup.kind, markup.suggestion) == ("suspect", "malformed", "rive")
    water = next(each for each in result.synsets if each.synset.id == WATER)
    assert [each.literal for each in water.literals] == TWINS[WATER]
    assert ["Ressort", "ressort", "ressorts"] in [list(leaf) for leaf in water.clustering.leaves]


def test_a_served_synset_with_faults_gets_its_result_in_the_batch(files):
    checker, wordnet = Checker(files.source, files.references), french(**TWINS)
    alone = [checker.check_synset(each, None, CheckSettings(), wordnet=wordnet) for each in wordnet.synsets]
    batch = checker.check(wordnet, None, CheckSettings()).synsets
    assert [each.literals for each in alone] == [each.literals for each in batch]


@pytest.mark.parametrize("top", [1, 2, 3, 4, 5])
def test_top_counts_the_open_literals_as_they_were_given(files, top):
    wordnet = french(**TWINS)
    wordnet.synsets = [replace(each, settled={"Ressort": "right"}) for each in wordnet.synsets]
    rows = Checker(files.source, files.references).check(wordnet, None, CheckSettings(top=top)).rows()
    assert [row.verdict == "suspect" for row in rows] == [True] * top + [False] * (len(rows) - top)
    assert rows[-1][:3] == (WATER, "Ressort", "fits")


@pytest.fixture
def suggestions(files):
    """The suggestions for a changed wordnet, where the dictionary has a word for the accountant."""
    listed = {ACCOUNTANT: ["comptable"], COIL: ["ressort"], LIGHTER: ["allumette", "bûchette"], BANK: ["caisse"]}
    dictionary = Wordnet([Synset(words, synset) for synset, words in listed.items()], "fr", "Wiktionary")
    checker = Checker(files.source, [files.references, dictionary])

    def find(changes, settled=None):
        wordnet = french(**changes)
        wordnet.synsets = [replace(each, settled=settled) for each in wordnet.synsets]
        judged = checker.check(wordnet, None, CheckSettings()).synsets
        return {x.literal: (x.verdict, x.form, x.suggestion) for each in judged for x in each.literals if x.suggestion}

    return find


def test_a_synset_that_would_be_left_empty_gets_a_better_word(suggestions):
    assert suggestions({ACCOUNTANT: ["Dracula"]}) == {"Dracula": ("suspect", "", "comptable")}
    assert not suggestions({ACCOUNTANT: ["Dracula", "comptable"]})
    assert not suggestions({ACCOUNTANT: ["Dracula"]}, {"Dracula": "right"})


def test_a_doubtful_word_is_not_suggested(suggestions, monkeypatch):
    monkeypatch.setattr(better_words, "GOOD_ENOUGH", 0)
    assert not suggestions({ACCOUNTANT: ["Dracula"]})


def test_the_command_reports_faults_of_form(files, write):
    result = run("check", write("twins.tab", tab("fra", FRENCH | TWINS)), *files.options)
    row = next(row for row in table(result.stdout) if row["literal"] == "Banque")
    assert (row["form"], row["suggestion"]) == ("capital", "banque")
    assert "Faults of form: 2 capital" in result.stderr


def test_faults_are_counted_against_labels(files):
    rows = synclean.check(french(**TWINS), **files.keywords).rows()
    labelled = [(BANK, "Banque", "capital", "banque"), (SHORE, "berge", "typo", "barge"), (WATER, "ressorts", "", "")]
    labels = [dict(zip(("synset", "literal", "form", "correction"), x, strict=True), rating="0") for x in labelled]
    counts = count_faults(rows, labels)
    assert [counts[key] for key in ("faults", "named", "corrected", "right", "called_faulty")] == [2, 1, 1, 1, 1]
