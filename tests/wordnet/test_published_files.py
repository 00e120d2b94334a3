"""The oddities of wordnets as their makers publish them."""

import pytest

import synclean
from synclean.wordnet.formats import why_no_wordnet
from synclean.wordnet.ids import concept_keys

LEXICON = '<Lexicon id="{0}" label="" language="{0}" email="" license="" version="1">{1}</Lexicon>'
ENTRY = (
    '<LexicalEntry id="e-{0}"><Lemma writtenForm="{0}" partOfSpeech="n"/><Sense id="s-{0}" synset="s"/></LexicalEntry>'
)
SYNSET = '<Synset id="s" ili="i85041" partOfSpeech="n" members="{}"><Definition>sloping land</Definition></Synset>'


def lmf(*lexicons):
    return f"<LexicalResource>{''.join(LEXICON.format(*lexicon) for lexicon in lexicons)}</LexicalResource>"


def visdic(fields):
    return f"<WN><SYNSET>{fields}<SYNONYM><LITERAL>hopp</LITERAL></SYNONYM></SYNSET></WN>"


def literals(wordnet):
    return [list(synset.literals) for synset in wordnet.synsets]


def test_an_unusual_part_of_speech_refuses_no_file(write):
    for content in (
        visdic("<ID>1</ID><POS>ünl</POS>"),
        lmf(("tr", ENTRY.format("hopp") + SYNSET.replace('"n"', '"q"'))),
    ):
        (synset,) = synclean.load_wordnet(write("w.xml", content)).synsets
        assert (list(synset.literals), synset.pos) == (["hopp"], "")


def test_id3_ties_a_synset_whatever_its_own_id(write):
    wordnet = synclean.load_wordnet(write("w.xml", visdic("<ID>HuWN-7</ID><ID3>ENG30-08420278-n</ID3>")))
    assert (wordnet.synsets[0].id, concept_keys(wordnet.synsets)) == ("HuWN-7", ["08420278-n"])


def test_rows_without_a_literal_are_left_out_with_a_remark(write):
    wordnet = synclean.load_wordnet(write("w.tab", "1-n\tlemma\t\n1-n\tlemma\trio\n1-n\tlemma\t \tnote\n"))
    assert literals(wordnet) == [["rio"]]
    assert wordnet.remarks[0].endswith("rows without a literal are left out (2, from line 1).")


def test_wiktionarys_codes_that_are_no_language(write):
    path = write("w.tab", "# Wiktionary\t*nah\turl\tCC\n00370869-a\t*nah:lemma\ttexohtic\n")
    assert (why_no_wordnet(path), literals(synclean.load_wordnet(path))) == ("", [["texohtic"]])
    assert why_no_wordnet(write("akk.tab", "# Wiktionary\takk\turl\tCC\n")) == "a wordnet without literals"
    assert why_no_wordnet(write("README", "Our format.\nFor example:\n\n00370869-a\tfra:lemma\tbleu\n"))


def test_a_copy_with_a_stray_space_is_one_literal(write):
    assert literals(synclean.load_wordnet(write("w.tab", "1-n\tlemma\t银行\n1-n\tlemma\t银行 \n"))) == [["银行"]]


def test_a_column_of_provenance_holds_no_literals(write):
    rows = "02084071-n\t犬\thand\n02084071-n\tドッグ\tmono\n02121620-n\t猫\thand\n"
    assert literals(synclean.load_wordnet(write("w.tab", rows))) == [["犬", "ドッグ"], ["猫"]]
    with pytest.raises(synclean.InputError, match="add a header row"):
        synclean.load_wordnet(write("w.tab", "02084071-n\tjpn\t犬\n02084071-n\tjpn\tドッグ\n"))


def test_an_offset_names_a_synset_together_with_its_part_of_speech(write):
    rows = "synset,pos,literal\n1740,n,Ding\n,,Wesen\n1740,v,atmen\n1930,n,Körper\n"
    wordnet = synclean.load_wordnet(write("w.csv", rows))
    assert literals(wordnet) == [["Ding", "Wesen"], ["atmen"], ["Körper"]]
    assert concept_keys(wordnet.synsets) == ["00001740-n", "00001740-v", "00001930-n"]


def test_senses_inside_a_lemma(write):
    entry = ENTRY.format("rio").replace('"n"/>', '"n">').replace("</Lex", "</Lemma></Lex")
    assert literals(synclean.load_wordnet(write("w.xml", lmf(("pt", entry + SYNSET))))) == [["rio"]]


def test_wndb_marks_that_the_index_lacks(write):
    first = "00000000 05 n 01 koira<unconfirmed/> 0 000 | a dog\n"
    write("fi/data.noun", f"{first}{len(first):08} 05 n 01 kissa 0 000 | a cat\n")
    folder = write("fi/index.noun", f"kissa n 1 0 1 0 {len(first):08}\nkoira n 1 0 1 0 00000000\n").parent
    assert literals(synclean.load_wordnet(folder)) == [["koira"], ["kissa"]]


@pytest.mark.parametrize("order", [1, -1])
def test_a_synset_that_lexicons_share_keeps_its_description(write, order):
    lexicons = [("en", ENTRY.format("bank") + SYNSET), ("de", ENTRY.format("Ufer"))][::order]
    path = write("w.xml", lmf(*lexicons))
    for lang, word in (("de", "Ufer"), ("en", "bank")):
        (synset,) = synclean.load_wordnet(path, lang).synsets
        assert (list(synset.literals), synset.ili, synset.pos, synset.gloss) == ([word], "i85041", "n", "sloping land")


@pytest.mark.parametrize("members", ["s-shore s-bank", "e-shore e-bank"])
def test_members_give_the_order_as_senses_or_as_entries(write, members):
    content = lmf(("en", ENTRY.format("bank") + ENTRY.format("shore") + SYNSET.format(members)))
    assert literals(synclean.load_wordnet(write("w.xml", content))) == [["shore", "bank"]]


@pytest.mark.parametrize(
    "content",
    [
        "term,concept\nrive,09213565-n\nberge,09213565-n\n",
        "rive\t120\nberge\t31\n",
        "name: Petit\nlanguage: fr\nversion: 1\n",
        "[wordnet]\nname = Petit\n",
    ],
)
def test_lines_of_something_else_are_no_synsets(write, content):
    with pytest.raises(synclean.InputError, match="this is no list of synsets"):
        synclean.load_wordnet(write("w.txt", content))
