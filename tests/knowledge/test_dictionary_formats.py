"""Bilingual dictionaries give the same pairs in every format."""

import base64
import gzip
import json
import lzma

import openpyxl
import pytest

from synclean import InputError
from synclean.knowledge.dictionaries import dictionary_files, read_dictionary

PAIRS = [("rive", "bank"), ("rive", "shore"), ("être", "be"), ("Île-de-France", "Paris region")]
TABLE = [("rive", "bank (of a river), shore"), ("être", "to be"), ("Île-de-France", "Paris region")]


def typed(separator, rows=TABLE):
    return "".join(separator.join(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("content", "langs"),
    [
        (typed("\t"), ("", "")),
        ("# my words\n" + typed(";"), ("", "")),
        (typed(";").replace("\n", "\r\n").encode("cp1252"), ("", "")),
        (typed(",", [(word, f'"{text}"') for word, text in TABLE]), ("", "")),
        (typed("\t", PAIRS).encode("utf-16"), ("", "")),
        ("fra\teng\n" + typed("\t"), ("fr", "en")),
        ("French\tEnglish\n" + typed("\t"), ("", "en")),
        ("My words\nTranslation\tnote\tWord\n" + typed("\t", [(text, "x", word) for word, text in TABLE]), ("", "")),
    ],
)
def test_tables(write, content, langs):
    dictionary = read_dictionary(write("words.csv", content), "fr")
    assert (dictionary.pairs, dictionary.langs) == (PAIRS, langs)


def test_a_table_in_a_named_encoding(write):
    path = write("words.tsv", "берег\tbank\n".encode("cp866"))
    assert read_dictionary(path, encoding="cp866").pairs == [("берег", "bank")]


def test_a_workbook_with_english_first(tmp_path):
    book = openpyxl.Workbook()
    for row in ("en", "sl"), ("bank", "breg; banka"):
        book.active.append(row)
    book.save(tmp_path / "words.xlsx")
    dictionary = read_dictionary(tmp_path / "words.xlsx")
    assert (dictionary.pairs, dictionary.langs) == ([("bank", "breg"), ("bank", "banka")], ("en", "sl"))


def test_tei(write):
    text = """<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:lang="en"><teiHeader><fileDesc><titleStmt>
    <title>Small</title></titleStmt></fileDesc></teiHeader><text><body xml:lang="fr">
    <entry><form><orth>rive</orth><form type="infl"><orth>rives</orth></form></form><gramGrp><pos>n</pos></gramGrp>
      <sense><cit type="trans" xml:lang="en"><quote>bank</quote></cit>
        <cit type="example"><quote>rive gauche</quote><cit type="trans"><quote>left bank</quote></cit></cit></sense>
      <sense><cit type="trans"><quote>shore</quote></cit></sense></entry>
    <entry><form><orth>être</orth></form><gramGrp><pos>v</pos></gramGrp>
      <sense><cit type="trans"><quote>to be</quote></cit></sense></entry>
    <entry><form><orth>Île-de-France</orth></form><trans><tr>Paris region</tr></trans></entry></body></text></TEI>"""
    dictionary = read_dictionary(write("words.tei", text))
    assert (dictionary.name, dictionary.pairs, dictionary.langs) == ("Small", PAIRS, ("fr", "en"))
    assert dictionary.pos == ["n", "n", "v", ""]


def dictd(write, suffix):
    articles = {
        "00databaseshort": "00-database-short\n  Small\n",
        "00databaseinfo": "About\nlicence\n",
        "rive": 'rive /ʁiv/ <n, fem>\n1.  [geo.] bank <n>\nbord de rivière\n  "rive gauche"  - left bank\n2.\nshore\n'
        "3. rive droite (:rive :droite)\n - right bank\n   Synonym: {berge}\n",
        "être": "être /ɛtʁ/\nI.  <V> 1.  to be\nII.  <N Comp>être humain   human\n",
        "îledefrance": "Île-de-France /il/, Île-de-France /iːl/\n(proper (noun))\nParis region\n see: {Paris}\n",
    }
    data, index = b"", ""
    for headword, article in articles.items():
        start, size = (base64.b64encode(n.to_bytes(3)).decode() for n in (len(data), len(article.encode())))
        index += f"{headword}\t{start}\t{size}\n"
        data += article.encode()
    content = gzip.compress(data) if suffix.endswith("dz") else data
    return [write("freedict-fra-eng.index", index), write(f"freedict-fra-eng{suffix}", content)]


@pytest.mark.parametrize("suffix", [".dict", ".dict.dz"])
def test_dictd_by_either_file(write, suffix):
    for path in (files := dictd(write, suffix)):
        dictionary = read_dictionary(path)
        assert (dictionary.name, dictionary.pairs, dictionary.langs) == ("Small", PAIRS, ("fr", "en"))
        assert (dictionary.pos, dictionary_files(path)) == (["n", "n", "v", ""], files)


def test_dictd_files_that_dont_go_together(write):
    index, articles = dictd(write, ".dict")
    articles.write_bytes(articles.read_bytes()[:-5])
    with pytest.raises(InputError, match="truncated"):
        read_dictionary(index)
    articles.unlink()
    with pytest.raises(InputError, match="needs both"):
        read_dictionary(index)


def jsonl(*entries):
    return "\n".join(map(json.dumps, entries))


def entry(word, lang, pos, *senses, **more):
    return {"word": word, "lang_code": lang, "pos": pos, "senses": list(senses), **more}


def test_wiktextract_keeps_one_language(write):
    words = [{"code": "de", "word": "Ufer"}, {"code": "fr", "word": "rive"}, {"code": "fr", "note": "none"}]
    text = jsonl(
        {"title": "Rive", "redirect": "rive"},
        entry("bank", "en", "noun", translations=words),
        entry("shore", "en", "noun", {"translations": [{"lang_code": "fr", "word": "rive"}]}),
        entry("être", "fr", "verb", {"glosses": ["to be"]}, {"glosses": ["Used to form the perfect of some verbs."]}),
        entry("rives", "fr", "noun", {"glosses": ["plural of rive"], "tags": ["form-of"]}),
        entry("Île-de-France", "fr", "name", {"glosses": ["places:", "the Paris region (in France)."]}),
        entry("breg", "sh", "noun", {"glosses": ["hill"]}),
    )
    path = write("kaikki.jsonl.xz", lzma.compress(text.encode()))
    dictionary = read_dictionary(path, "fra")
    assert (dictionary.pairs, dictionary.langs, dictionary.pos) == (PAIRS, ("fr", "en"), ["n", "n", "v", "n"])
    assert read_dictionary(path, "hr").pairs == [("breg", "hill")]
    with pytest.raises(InputError, match="de, fr; choose one with --lang"):
        read_dictionary(path)
    with pytest.raises(InputError, match="no translations for the language sl"):
        read_dictionary(path, "sl")


def test_glosses_of_another_wiktionary_are_not_taken_for_english(write):
    bank = entry("rive", "fr", "noun", {"glosses": ["Bord."]}, translations=[{"lang_code": "en", "word": "bank"}])
    text = jsonl(entry("berge", "fr", "noun", {"glosses": ["Rive."]}), bank)
    assert read_dictionary(write("fr.jsonl", text)).pairs == [("rive", "bank")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("Just some notes\non two lines\n", "no dictionary"),
        ("09213565-n\tfra:lemma\trive\n", "no dictionary"),
        ("rive,bank\nberge,bank\nbord,edge,rim\n", "line 3: this row has more than two cells"),
        ("word,pos\nrive,n\nêtre,verb\n", "holds parts of speech"),
        ("@prefix ex: <http://example.org/> .\nex:rive ex:en 1, 2 .\n", "Turtle"),
        ("<LexicalResource/>", "no TEI dictionary"),
        ('{"id": "1", "literals": ["rive"]}\n', "line 1: expected a Wiktextract entry"),
        (jsonl(entry("rive", "fr", "noun")) + '\n{"lang_code": "de", "wo', "line 2: expected a Wiktextract entry"),
    ],
)
def test_what_is_no_dictionary_is_refused(write, content, message):
    with pytest.raises(InputError, match=message):
        read_dictionary(write("words.txt", content), "fr")
