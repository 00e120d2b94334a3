"""Files that are not in Unicode: detected or named, and never read without a word."""

import json

import pytest

import synclean
from support import run
from synclean.io.decoding import read_text
from synclean.wordnet.formats import read_file
from wordnet_samples import contents, sample

WORDS = {
    "fr": "mère père frère été forêt garçon hôpital élève rivière château maison école",
    "de": "Mädchen Straße Bär schön Tür Löwe Brücke größer Ufer Käse Hügel Öl",
    "cs": "břeh řeka město člověk žena příroda kůň dítě učitel štěstí loď země",
    "ru": "берег река город человек женщина природа лошадь ребёнок учитель счастье лодка земля",
}


def table(lang, rows=200):
    return "synset;literal\r\n" + "".join(f"{n:08}-n;{WORDS[lang].split()[n % 12]}\r\n" for n in range(rows))


@pytest.mark.parametrize(
    ("lang", "encoding"),
    [
        *(("fr", "cp1252"), ("fr", "cp850"), ("fr", "mac-roman"), ("de", "cp1252"), ("de", "cp850")),
        *(("cs", "cp1250"), ("cs", "cp852"), ("ru", "cp1251"), ("ru", "cp866")),
    ],
)
@pytest.mark.parametrize("rows", [12, 200])
def test_excels_three_kinds_of_csv_are_read_and_the_encoding_is_named(write, lang, encoding, rows):
    wordnet = synclean.load_wordnet(write("w.csv", table(lang, rows).encode(encoding)), lang)
    assert [synset.literals[0] for synset in wordnet.synsets[:12]] == WORDS[lang].split()
    (remark,) = wordnet.remarks
    assert f"was read as {encoding}, which gives '{wordnet.synsets[0].literals[0]}'" in remark


@pytest.mark.parametrize("text", ["rive, chœur\n", "Sénat"])
def test_a_short_windows_file_is_read_in_its_language(write, text):
    assert read_text(write("w.txt", text.encode("cp1252")), "fr") == text


def test_a_named_encoding_needs_no_language_and_spares_unicode(write):
    text, remarks = "rive, chœur\n", []
    assert read_text(write("old.txt", text.encode("cp1252")), "", "Windows-1252", remarks) == text
    for unicode in ("utf-8", "utf-8-sig", "utf-16", "utf-32"):
        assert read_text(write("new.txt", text.encode(unicode)), "", "cp850", remarks) == text
    assert [remark.partition(", and ")[2] for remark in remarks] == ["was read as cp1252, which gives 'chœur'."]


@pytest.mark.parametrize("name", ["ansi-ish", "zip", "\0"])
def test_an_unknown_encoding_is_refused(write, name):
    with pytest.raises(synclean.InputError, match="is no encoding") as error:
        read_text(write("w.txt", "rive"), "fr", name)
    assert error.value.field == "encoding"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(write, encoding):
    text = "the bank\n" * 2**18 + table("fr").replace("\r", "")
    assert read_text(write("w.txt", text.encode(encoding)), "fr") == text


def test_one_stray_byte_does_not_garble_a_utf8_file(write):
    with pytest.raises(synclean.InputError, match="line 202: this is not valid UTF-8"):
        synclean.load_wordnet(write("w.csv", table("fr").encode() + b"1;caf\xe9"), "fr")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_xml_saved_in_another_encoding_than_it_declares(write, encoding):
    declaration = '<?xml version="1.0" encoding="ISO-8859-1"?>'
    synset = "<WN><SYNSET><ID>1</ID><SYNONYM><LITERAL>cœur âgé</LITERAL></SYNONYM></SYNSET></WN>"
    assert contents(write("w.xml", (declaration + synset).encode(encoding))) == {"1": ["cœur âgé"]}
    lmf = sample("lmf.xml").replace("UTF-8", "ISO-8859-1").replace('"rive"', '"cœur"')
    assert "cœur" in contents(write("lmf.xml", lmf.encode(encoding)))["09213565-n"]


@pytest.mark.parametrize("name", ["small.tab", "small.csv", "small.jsonl", "lmf.xml", "visdic.xml", "lines.txt"])
def test_every_wordnet_format_takes_a_named_encoding(write, name):
    text = sample(name).replace("rive", "rivière")
    wordnet = read_file(write(name, text.encode("cp850")), "", "cp850")
    assert wordnet.synsets == read_file(write(f"new/{name}", text), "").synsets
    assert "was read as cp850" in wordnet.remarks[0]


def test_a_concordance_takes_a_named_encoding(write):
    path, remarks = write("c.txt", "la [mère] de Noé\n".encode("cp850")), []
    assert synclean.load_concordance(path, encoding="cp850", remarks=remarks)[0][:3] == ("la", "mère", "de Noé")
    assert len(remarks) == 1


@pytest.mark.parametrize("frame", ["{}", "<TEI><text><p>{}</p></text></TEI>"])
def test_a_corpus_takes_a_named_encoding(write, tmp_path, frame):
    path = write("c.txt", frame.format("La mère est là.").encode("cp437"))
    done = run("index", path, "--lang", "fr", "--encoding", "cp437", "--out", tmp_path / "index")
    assert "read as cp437: c.txt" in done.stderr
    assert synclean.open_corpus(tmp_path / "index").find("mère").count == 1


def test_a_cached_corpus_is_read_again_in_another_encoding(write):
    path = write("c.txt", "La mère est là.".encode("cp850"))
    assert [synclean.open_corpus(path, "fr", encoding=name).find("mère").count for name in ("cp1252", "cp850")] == [
        0,
        1,
    ]
    assert "mère" in run("keywords", path, "--lang=fr", "--encoding=cp850", "--min-frequency=1").stdout


@pytest.mark.parametrize("frame", ["{}", "synset;literal\n1;{}\n"])
@pytest.mark.parametrize(
    ("lang", "encoding", "word"),
    [
        *(("fr", "cp1252", "Haute Église"), ("fr", "cp1252", "fœtus"), ("fr", "cp1252", "chef-d'œuvre")),
        *(("pt", "cp1252", "Ática"), ("pt", "cp1252", "hepática"), ("cs", "cp1250", "Žlutý")),
        *(("fr", "cp850", "hôpital"), ("ru", "cp866", "человек")),
    ],
)
def test_one_word_is_read_in_windows_encoding_unless_that_garbles_it(write, frame, lang, encoding, word):
    assert read_text(write("w.csv", frame.format(word).encode(encoding)), lang) == frame.format(word)


@pytest.mark.parametrize("wordnet_encoding", ["cp1252", "utf-8"])
def test_tables_without_a_language_are_read_in_that_of_the_corpus(write, tmp_path, wordnet_encoding):
    run("index", write("c.txt", "La mère est là."), "--lang", "fr", "--out", tmp_path / "index")
    wordnet = write("w.csv", table("fr", 12).encode(wordnet_encoding))
    decisions = write("d.csv", "synset;literal;label\n00000001-n;père;wrong\n".encode("cp1252"))
    done = run("check", wordnet, "--corpus", tmp_path / "index", "--decisions", decisions)
    assert "00000000-n\tmère\t" in done.stdout
    assert "00000001-n\tpère\tsuspect\t1" in done.stdout


@pytest.mark.parametrize("option", ["--lang=fra", "--encoding=cp1252"])
def test_judgements_are_evaluated_in_an_older_encoding(write, option):
    gold = write("gold.csv", "synset;literal;label\n1;mère;right\n1;forêt;wrong\n".encode("cp1252"))
    result = write("r.csv", "synset;literal;verdict;score\n1;mère;fits;0,1\n1;forêt;suspect;0,9\n".encode("cp1252"))
    done = run("evaluate", "literals", gold, result, option)
    assert json.loads(done.stdout)["caught"] == 1
    assert done.stderr.count("was read as cp1252") == 2
