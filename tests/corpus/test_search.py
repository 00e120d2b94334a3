from itertools import pairwise

import pytest

import synclean
from synclean.text.keys import literal_key


def found(literal, sentences, lang, pos=""):
    return [line.keyword for line in synclean.index_sentences(sentences, lang).concordance(literal, pos)]


@pytest.mark.parametrize(
    ("lang", "literal", "sentence", "keywords"),
    [
        ("fr", "homme", "L'homme et d’autres HOMMES.", ["homme", "HOMMES"]),
        ("fr", "été", "Cet été il est là.", ["été"]),
        ("fr", "e\u0301te\u0301 ", "Cet été.", ["été"]),
        ("fr", "côte", "La cote, le côté, la côte.", ["côte"]),
        ("fr", "dire", "Oui, dit-il ; que dira-t-elle ?", ["dit", "dira"]),
        ("fr", "ciel", "Un arc-en-ciel au ciel.", ["ciel"]),
        ("fr", "aujourd’hui", "Aujourd'hui.", ["Aujourd'hui"]),
        ("fr", "rendez-vous", "Un rendez-vous ; rendez vous.", ["rendez-vous"]),
        ("fr", "pomme_de_terre", "Des pommes de terre ; une pomme, de terre.", ["pommes de terre"]),
        ("fr", "« chemin de fer »", "Les chemins de fer.", ["chemins de fer"]),
        ("fr", "se souvenir", "Il s'en souvient, tu te souviens, il lui souvient.", ["souvient", "souviens"]),
        ("fr", "se rendre compte", "Il s'en rend compte.", ["rend compte"]),
        ("fr", "mode (musique)", "Un mode.", ["mode"]),
        ("it", "acqua", "Il colore dell'acqua.", ["acqua"]),
        ("it", "mangiare", "Voglio mangiarlo.", ["mangiarlo"]),
        ("it", "vestirsi", "Lui si vestiva. Deve vestirsi. Vestiva tutti.", ["vestiva", "vestirsi"]),
        ("pt", "vender", "Vou vendê-lo; vende-se.", ["vendê", "vende"]),
        ("pt", "lavar-se", "Ele lavava-se, não se lavou, e lavam tudo.", ["lavava", "lavou"]),
        ("de", "Spiel", "Die Spiele, zwei SPIELE; ich spiele.", ["Spiele", "SPIELE"]),
        ("en", "dog", "The dog's dogs.", ["dog", "dogs"]),
        ("en", "C++", "C, C# and C++.", ["C++"]),
        ("sl", "osnovna šola", "V osnovni šoli.", ["osnovni šoli"]),
        ("sl", "zgoditi se", "To se je včeraj zgodilo; zgodi se; smeje se, zgodili pa ne.", ["zgodilo", "zgodi"]),
        ("sl", "boriti se za", "Boril se za nas; ne se boriti za to.", ["Boril se za", "boriti za"]),
        ("ro", "[se] îneca", "Se va îneca.", ["îneca"]),
        ("ro", "|se| declara", "Va declara.", ["declara"]),
        ("heb", "!זֶפֶת", "זה זפת.", ["זפת"]),
        ("arb", "كِتَاب", "هذا كتاب والكتاب.", ["كتاب", "والكتاب"]),
        ("cmn", "可以+的", "你可以去。", ["可以"]),
        ("zh", "北京大学生", "他是北京大学生。", ["北京大学生"]),
        ("ja", "勉強+する", "毎日勉強します。", ["勉強"]),
        ("ja", "食べる", "寿司を食べた。", ["食べ"]),
        ("th", "แมว", "ฉันรักแมวมาก", ["แมว"]),
        ("tr", "ılık", "ILIK su, İLİK.", ["ILIK"]),
        ("eu", "etxe", "Etxe bat, etxea.", ["Etxe"]),
        ("hi", "किताब", "यह किताब है।", ["किताब"]),
    ],
)
def test_finds(lang, literal, sentence, keywords):
    if lang == "ja":
        pytest.importorskip("fugashi")
    assert found(literal, [sentence], lang) == keywords


def test_a_phrase_and_its_clitic_stay_within_a_sentence():
    assert found("pomme de terre", ["Une pomme", "de terre"], "fr") == []
    assert found("zgoditi se", ["smeje se", "zgodilo je"], "sl") == []


@pytest.mark.parametrize(
    ("lang", "sentence", "units"), [("eu", "Etxe bat.", "word forms"), ("th", "แมว", "characters")]
)
def test_a_language_without_a_lemmatiser_says_so(lang, sentence, units):
    assert units in synclean.index_sentences([sentence], lang).summary().remarks[0]


def test_chinese_is_tagged_but_a_tag_without_context_hides_no_hit():
    corpus = synclean.index_sentences(["他每天工作。"], "zh")
    assert (corpus.tagged, corpus.find("工作", "v").count, corpus.summary().remarks) == (True, 1, [])


@pytest.mark.parametrize("literal", ["U.S.", "C++", "học sinh", "d'abord", "well-known"])
def test_a_tokenised_file_may_cut_a_literal_otherwise(literal, write):
    words = ["U.S.", "C++", "học sinh", "d'abord", "well", "-", "known"]
    file = write("c.conllu", "".join(f"{n}\t{word}\t_\tX" + "\t_" * 6 + "\n" for n, word in enumerate(words, 1)))
    assert synclean.open_corpus(file, "fr").find(literal).count == 1


def test_a_window_at_the_start_of_the_corpus_is_cut_short():
    corpus = synclean.index_sentences(["one two three four five six keyword eight"], "en")
    (line,) = corpus.concordance("keyword", window=20)
    assert (line.left, line.right) == ("one two three four five six ", " eight")


@pytest.mark.parametrize("literal", ["C#", "C++", "1+1", "'tween", "km/h", "()"])
def test_what_is_no_notation_stays(literal):
    assert literal_key(literal) == literal.lower()


@pytest.mark.parametrize(
    "sentences",
    [
        ["M. Dupont dort.", "Il rêve !", "Vraiment ?!"],
        ["Il dit : « Oui. »", "Puis il part…", "— Quoi ? dit-elle."],
        ["Il paie 3.5 euros, etc. et part.", '"Adieu."', "Fin"],
        ["le chat dort.", "le chien mange."],
    ],
)
def test_sentences(sentences, write):
    corpus = synclean.open_corpus(write("c.txt", " ".join(sentences)), "fr")
    bounds = corpus.sentence_starts.tolist()
    assert [corpus.text(*pair).strip() for pair in pairwise(bounds)] == sentences
