"""A bad wordnet gets a message with its file and line, never a traceback or a silent misreading."""

import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st

import synclean
from support import EXAMPLES, run
from wordnet_samples import PREFIXES, contents, sample, workbook

ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
ONE_LITERAL = "<WN><SYNSET><ID>1</ID><SYNONYM><LITERAL>{}</LITERAL></SYNONYM></SYNSET></WN>"

BAD = [
    ("w.tab", "", "empty"),
    ("w.csv", " \n", "empty"),
    ("w.csv", "synset,literal\n", "no literals"),
    ("w.tab", "1-n\tfra:lemma\teau\n2-n\tfra:lemma\n", "line 2: expected a synset id"),
    ("w.tab", "1-n\tfra:lemma\teau\n2-n\tfra:lema\tmer\n", "line 2: 'fra:lema' is no row type"),
    ("w.tab", "1-n\tfra:lemma\teau2-n\tfra:lemma\tmer\n", "line 1: expected a synset id"),
    ("w.tab", "1-n\tfra:lemma\tétéà\n".encode() * 9 + b"2-n\tfra:lemma\t\xe9\n", "line 10: this is not valid UTF-8"),
    ("w.tab.xz", lzma.compress(sample("small.tab").encode())[:-30], "truncated"),
    ("w.csv", "1-n,fra:lemma,eau\n", "line 1: this is an OMW file without its tabs"),
    ("w.csv", "synset,literal\n1,eau, douce\n", "line 2: this row has more cells"),
    ("w.csv", 'synset,literal\n1,"eau\n2,mer\n', "line 2: a quotation mark is unbalanced"),
    ("w.csv", 'synset,literal\n1,"eau\n2,mer"\n', "line 2: a literal runs over several lines"),
    ("w.csv", "synset,literal\n1,eau\n2;mer\n", "line 3: this row does not have the header's separator"),
    ("w.csv", "synset,literal\n,eau\n", "line 2: this row has no synset id"),
    ("w.csv", "synset,literal,pos\n1,eau,nom\n", "line 2: 'nom' is no part of speech"),
    ("w.csv", "literal,pos\neau,n\n", "line 1: the header must name"),
    ("w.csv", "1,eau,n\n1,mer,n\n", "line 1: add a header row"),
    ("w.txt", (EXAMPLES / "corpus.txt").read_bytes(), "running text"),
    ("w.bin", bytes(range(256)) * 4, "not a text file"),
    ("w.jsonl", '{"literals": ["eau"]}\n{"literals": ["mer"', "line 2: this is not valid JSON"),
    ("w.jsonl", '{"id": 1, "literals": "eau"}', 'line 1: "literals" must be a list'),
    ("w.jsonl", '{"id": 1}', 'line 1: this object has no "literals"'),
    ("w.jsonl", '{"literals": ["\\ud800"]}', "line 1: this is not valid JSON"),
    ("w.json", '[{"literals": ["eau"]}]', "one JSON list"),
    ("w.xlsx", workbook([["synset", "literal"], [1, "eau"]])[:-100], "workbook cannot be read"),
    ("w.ods", "PK", "save it as .xlsx or CSV"),
    ("w.xml", "<html><p>Not found</p></html>", "this is a web page"),
    ("w.xml", "<Error>Not found</Error>", "neither WN-LMF nor DEBVisDic"),
    ("w.xml", sample("lmf.xml")[:-200], r"line 4\d: the XML is malformed or truncated"),
    ("w.xml", sample("lmf.xml").replace(' synset="petit-08420278-n"', ""), "line 21: <Sense> has no synset"),
    ("w.xml", sample("visdic.xml")[:-30], "line 18: the XML is malformed or truncated"),
    ("w.xml", sample("visdic.xml").replace("<ID>eng-30-01123148-a</ID>", ""), "line 5: <SYNSET> has no <ID>"),
    ("w.xml", f'<!DOCTYPE WN [<!ENTITY e0 "ha">{ENTITIES}]>' + ONE_LITERAL.format("&e9;"), "malformed"),
    ("w.xml", '<!DOCTYPE WN [<!ENTITY e SYSTEM "other.txt">]>' + ONE_LITERAL.format("&e;"), "external entity"),
    ("w.xml", '<!DOCTYPE WN SYSTEM "wn.dtd">' + ONE_LITERAL.format("caf&eacute;"), "undefined entity"),
]


@pytest.mark.parametrize(("name", "content", "message"), BAD, ids=[message for _, _, message in BAD])
def test_the_message_names_the_file_and_the_fault(write, name, content, message):
    path = write(name, content)
    with pytest.raises(synclean.InputError, match=message) as caught:
        synclean.load_wordnet(path)
    assert str(caught.value).startswith(str(path))


@pytest.mark.parametrize("name", PREFIXES)
@given(start=st.integers(0, 2_500), length=st.integers(0, 40), noise=st.binary(max_size=3))
def test_a_damaged_file_is_read_or_refused(tmp_path_factory, name, start, length, noise):
    data = sample(name).encode()
    start %= len(data)
    path = tmp_path_factory.getbasetemp() / f"damaged-{name}"
    path.write_bytes(data[:start] + noise + data[start + length :])
    try:
        assert all(literal.strip() for literals in contents(path).values() for literal in literals)
    except synclean.InputError as error:
        assert str(path) in str(error)


def test_the_command_exits_with_2_and_writes_nothing(tmp_path, example_index):
    done = run("check", tmp_path / "lost.tab", "--corpus", example_index, "--out", tmp_path / "out.html", status=2)
    assert "lost.tab: no such file" in done.stderr
    assert not list(tmp_path.iterdir())
