"""Every wordnet format, as its tools write it and as people save it."""

import bz2
import gzip
import lzma
import shutil

import pytest
from hypothesis import given, settings

import synclean
from synclean import Relation
from wordnet_samples import PREFIXES, SAMPLES, SMALL, WRITERS, contents, sample, wordnets, workbook

SAVED_AS = {
    "plain": lambda text: text.encode(),
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.replace('"UTF-8"', '"UTF-16"').encode("utf-16"),
    "ansi": lambda text: text.replace('"UTF-8"', '"cp1252"').replace('"utf-8"', '"cp1252"').encode("cp1252"),
    "no last line end": lambda text: text.rstrip("\n").encode(),
    "blank lines": lambda text: text.replace("\n", "\n\n").encode(),
}


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("name", PREFIXES)
def test_each_format_gives_the_same_synsets_however_it_is_saved(write, name, saved):
    assert contents(write(name, SAVED_AS[saved](sample(name))), "fr") == SMALL


@pytest.mark.parametrize(("suffix", "module"), [(".gz", gzip), (".xz", lzma), (".bz2", bz2)])
@pytest.mark.parametrize("name", PREFIXES)
def test_compressed_files(write, name, suffix, module):
    assert contents(write(name + suffix, module.compress(sample(name).encode()))) == SMALL


@pytest.mark.parametrize("name", WRITERS)
@settings(max_examples=15)
@given(synsets=wordnets)
def test_any_wordnet_is_read_as_written(tmp_path_factory, name, synsets):
    path = tmp_path_factory.mktemp("read") / name
    written = WRITERS[name](synsets)
    path.write_bytes(written if isinstance(written, bytes) else written.encode())
    assert contents(path) == synsets


def test_omw_header_glosses_and_rows_that_are_no_literals(write):
    rows = [
        "# شبكة\tarb\turl\tlicence",
        "1-n\tarb:lemma\tشارِي",
        "1-n\tarb:lemma:root\tشري",
        "1-n\tarb:lemma:brokenplural\tشراة",
        "1-n\tarb:def\t0\tمن يشتري",
        "1-n\tarb:exe\t0\tمثال",
        "2-n\tarb:lemma\tGAP!",
        '2-n\tlemma\t"quoted" word',
    ]
    wordnet = synclean.load_wordnet(write("w.tab", "\n".join(rows)))
    assert (wordnet.name, wordnet.lang) == ("شبكة", "ar")
    assert [list(synset.literals) for synset in wordnet.synsets] == [["شارِي"], ['"quoted" word']]
    assert (wordnet.synsets[0].gloss, list(wordnet.synsets[0].examples)) == ("من يشتري", ["مثال"])


def test_omw_saved_by_a_spreadsheet_with_a_title_quotes_and_notes(write):
    text = 'My wordnet\t\t\n"1-n"\t"fra:lemma"\t"dit ""oui"""\t\n1-n\tFRA:Lemma\tmot\tchecked\n'
    wordnet = synclean.load_wordnet(write("w.txt", text))
    assert wordnet.synsets[0].literals == ['dit "oui"', "mot"]
    assert "line 3: cells after a literal" in wordnet.remarks[0]


def test_lang_overrides_the_header_and_chooses_among_languages(write):
    assert synclean.load_wordnet(SAMPLES / "small.tab", "oci").lang == "oc"
    mixed = write("w.tab", "1-n\tfra:lemma\teau\n1-n\tdeu:lemma\tWasser\n")
    assert contents(mixed, "de") == {"1-n": ["Wasser"]}
    with pytest.raises(synclean.InputError, match="de, fr; choose one with --lang"):
        contents(mixed)


def test_lmf_gives_glosses_ilis_senses_and_relations():
    wordnet = synclean.load_wordnet(SAMPLES / "lmf.xml")
    bank, good = wordnet.get("petit-09213565-n"), wordnet.get("petit-01123148-a")
    assert (wordnet.name, wordnet.lang, bank.ili, bank.gloss) == ("Petit", "fr", "i3", "terrain en pente")
    assert bank.relations == [Relation("hypernym", "petit-09443453-n")]
    assert good.relations == [Relation("derivation", "petit-09443453-n")]
    assert [sense.uses for sense in good.senses] == [7, 0]


def test_lmf_with_several_lexicons_and_an_extension(write):
    more = """
      <LexiconExtension id="plus" language="fr"><ExternalLexicalEntry id="petit-rive-n">
        <Sense id="rive-2" synset="petit-09443453-n"/></ExternalLexicalEntry></LexiconExtension>
      <Lexicon id="de" language="de"><LexicalEntry id="u"><Lemma writtenForm="Ufer" partOfSpeech="n"/>
        <Sense id="u1" synset="de-1"/></LexicalEntry><Synset id="de-1" ili="i3"/></Lexicon></LexicalResource>"""
    path = write("w.xml", sample("lmf.xml").replace("</LexicalResource>", more))
    assert contents(path, "fr") == SMALL | {"09443453-n": ["point d'eau", "ressort", "rive"]}
    assert contents(path, "de") == {"de-1": ["Ufer"]}
    with pytest.raises(synclean.InputError, match="choose one with --lang"):
        contents(path)


def test_debvisdic_gives_parts_of_speech_and_both_kinds_of_relation():
    wordnet = synclean.load_wordnet(SAMPLES / "visdic.xml")
    assert (wordnet.synsets[0].part_of_speech, list(wordnet.synsets[0].literals)) == ("r", [])
    assert wordnet.get("eng-30-08420278-n").relations == [Relation("also", "eng-30-09213565-n")]
    assert wordnet.get("eng-30-09213565-n").relations == [Relation("hypernym", "eng-30-09443453-n")]


def test_debvisdic_with_english_beside_its_own_language_and_no_root(write):
    text = """<?xml version="1.0" encoding="ISO-8859-2"?>
      <SYNSET><ID>eng-30-10287213-n</ID><SYNONYM xml:lang="en"><LITERAL>man</LITERAL></SYNONYM>
      <SYNONYM xml:lang="sl"><LITERAL>mož</LITERAL></SYNONYM><DEF xml:lang="en">an adult male</DEF></SYNSET>
      <SYNSET><ID>eng-30-00001740-n</ID><SYNONYM xml:lang="en"><LITERAL>entity</LITERAL></SYNONYM></SYNSET>"""
    wordnet = synclean.load_wordnet(write("w.xml", text.encode("iso8859-2")))
    man, entity = wordnet.synsets
    assert (wordnet.lang, man.literals, man.source_words, man.gloss) == ("sl", ["mož"], ["man"], "an adult male")
    assert not entity.literals


@pytest.mark.parametrize(
    "text",
    [
        "Batch of March\n\n Synset ID ;Lemma;\n1;rive;\n1;berge;\n;;\n2;eau, douce;\n",
        'sep=,\nliteral, synset\nrive, 1\nberge, 1\nliteral, synset\n"eau, douce", 2\n',
        "synset\tliteral\n1\trive\n\tberge\n2\teau, douce\n",
        "1\trive\n1\tberge\n2\teau, douce\n",
        "numéro\tmot\n1\trive\n1\tberge\n2\teau, douce\n",
        "synset;literal 1;literal 2\n1;rive;berge\n2;eau, douce;\n",
        'rive,berge\n"eau, douce"\n',
        "rive | berge\neau, douce | \n",
    ],
)
def test_batches_as_people_lay_them_out(write, text):
    assert contents(write("batch.csv", text)) == {"1": ["rive", "berge"], "2": ["eau, douce"]}


def test_one_synset_a_line_is_numbered_by_line_and_says_so(write):
    wordnet = synclean.load_wordnet(write("batch.txt", "银行、钱庄\n\n河岸，岸（河）\n"))
    assert [(s.id, s.literals) for s in wordnet.synsets] == [("1", ["银行", "钱庄"]), ("3", ["河岸", "岸（河）"])]
    assert "one synset a line" in wordnet.remarks[0]


def test_workbook_with_a_cover_sheet_a_title_and_numbers(write):
    rows = [["My batch"], [], ["Synset", "POS", "Literal", "Gloss"], [1, "Noun", "un", "one"], [1, None, 1, None]]
    (synset,) = synclean.load_wordnet(write("b.xlsx", workbook([["Read me"]], rows))).synsets
    assert (synset.id, synset.pos, synset.literals, synset.gloss) == ("1", "n", ["un", "1"], "one")


@pytest.mark.parametrize(
    ("lang", "encoding", "word"),
    [("sl", "cp1250", "mož"), ("ru", "cp1251", "берег реки"), ("zh", "gbk", "银行"), ("ar", "cp1256", "مصرف")],
)
def test_older_encodings_by_language(write, lang, encoding, word):
    path = write("b.csv", f"synset;literal\r\n1;{word}\r\n".encode(encoding))
    assert contents(path, lang) == {"1": [word]}
    with pytest.raises(synclean.InputError, match=r"line 2: .* save the file as UTF-8, or name its language"):
        contents(path)


def test_repeated_literals_are_read_once_and_counted(write):
    wordnet = synclean.load_wordnet(write("w.tab", "1-n\tlemma\teau\n1-n\tlemma\teau\n"))
    assert wordnet.synsets[0].literals == ["eau"]
    assert "listed twice" in wordnet.remarks[0]


@pytest.mark.parametrize("name", PREFIXES)
def test_the_content_tells_the_format(tmp_path, name):
    assert contents(shutil.copy(SAMPLES / name, tmp_path / "download")) == SMALL


@pytest.mark.parametrize(
    ("name", "lang", "literals"),
    [("literals/wolf.tab.xz", "fr", 102_647), ("wordnets/wn-data-slv.tab.xz", "sl", 70_945)],
)
def test_real_wordnets_lose_no_literal(shared_data, name, lang, literals):
    wordnet = synclean.load_wordnet(shared_data / name)
    assert (wordnet.lang, sum(len(synset.literals) for synset in wordnet.synsets)) == (lang, literals)
