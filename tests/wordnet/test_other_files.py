"""Files that are no wordnet: told apart in a folder, and refused by name where they are given as one."""

import pytest

import synclean
from support import EXAMPLES, ROOT, run
from synclean.io.file_kinds import DECISIONS_TABLE, RESULT_TABLE, REVIEW_PAGE
from synclean.wordnet.formats import why_no_wordnet
from wordnet_samples import sample, workbook

YAML = "09213565-n:\n  definition:\n  - sloping land\n  members:\n  - rive\n  - berge\n"
TURTLE = '@prefix wn: <http://example.org/wn#> .\nwn:rive a wn:Word ;\n  wn:form "rive", "berge" .\n'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        *((name, sample(name)) for name in ("small.tab", "small.csv", "small.jsonl", "lmf.xml", "visdic.xml")),
        ("w.txt", "09213565-n, rive, berge\n"),
        ("w.tab", "09213565-n\t岸\thand\n"),
        ("w.csv", "Our draft\nid;word\ni85041;forêt\n".encode("cp850")),
        ("w.xlsx", workbook([["synset", "literal"], ["7", "rive"]])),
    ],
    ids=lambda value: value if len(value) < 12 else "",
)
def test_a_wordnet_with_ids_passes(write, name, content):
    assert why_no_wordnet(write(name, content)) == ""


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("notes.txt", "rive, berge\nask about 09213565-n\n", "without synset ids"),
        ("README.md", (ROOT / "README.md").read_text("utf-8"), "without synset ids"),
        ("empty.tab", "", "without synset ids"),
        ("Thumbs.db", b"\xd0\xcf\x11\xe0" + bytes(range(256)) * 4, "not a text file"),
        ("fr-en.tab", "rive\tbank\nberge\tbank\n", "without synset ids"),
        ("fr-en.csv", "id,word,english\n1,rive,bank\n2,berge,bank\n", "without synset ids"),
        ("map.tab", "i1\t00001740-a\ni2\t00002098-a\n", "without synset ids"),
        ("words.jsonl", '{"word": "rive", "lang": "fr"}\n', "JSON without"),
        ("w.yaml", YAML, "YAML"),
        ("d.csv", '\ufeff"Synset";"Literal";"Label"\r\n09213565-n;banque;wrong\r\n', DECISIONS_TABLE),
        ("d.xlsx", workbook([["Round 2"], ["synset", "literal", "decision"]]), DECISIONS_TABLE),
        ("d.jsonl", '{"synset": "09213565-n", "literal": "banque", "label": "wrong"}\n', DECISIONS_TABLE),
    ],
    ids=lambda value: value if len(value) < 12 else "",
)
def test_another_file_is_told_for_what_it_is(write, name, content, why):
    assert why in why_no_wordnet(write(name, content))


def test_our_outputs_are_neither_references_nor_corpus_text(write, tmp_path):
    corpus = write("work/corpus.txt", (EXAMPLES / "corpus.txt").read_bytes())
    wordnet = write("work/wordnet.tab", (EXAMPLES / "wordnet.tab").read_bytes())
    outputs = [corpus.with_name(name) for name in ("r.tsv", "r.csv", "r.jsonl", "review.html")]
    run("check", wordnet, "--corpus", corpus, *(f"--out={output}" for output in outputs))
    assert list(map(why_no_wordnet, outputs)) == [RESULT_TABLE] * 3 + [REVIEW_PAGE]

    others = {"Thumbs.db": bytes(range(256)), "meta.json": '{"year": 1}', "a.xml": "<a><b>rive</b></a>", "e.txt": ""}
    for name, content in others.items():
        write(f"work/{name}", content)
    whole = synclean.open_corpus(corpus.parent, "fr")
    assert whole.tokens.tolist() == synclean.open_corpus(corpus, "fr").tokens.tolist()
    remarks = " ".join(synclean.open_corpus(corpus.parent, "fr").summary().remarks)
    assert all(name in remarks for name in [*others, wordnet.name, *(output.name for output in outputs)])
    assert corpus.name not in remarks
    with pytest.raises(synclean.InputError, match=f"this is {REVIEW_PAGE}"):
        synclean.build_index(outputs[-1], tmp_path / "index", "fr")


@pytest.mark.parametrize(("content", "kind"), [(YAML, "YAML"), (TURTLE, "Turtle"), ("%PDF-1.7\nrive\n", "PDF")])
def test_a_format_that_we_do_not_read_is_refused_by_name(write, content, kind):
    with pytest.raises(synclean.InputError, match=f"this is .*{kind}.*; give the wordnet as WN-LMF"):
        synclean.load_wordnet(write("w.txt", content))


@pytest.mark.parametrize(
    ("name", "content", "remedy"),
    [
        ("w.tab", "hiša\tslv:lemma\t03544360-n\nmiza\tslv:lemma\t04379243-n\n", "swap the two columns"),
        ("w.csv", "synset,literal\nhiša,03544360-n\n", "swap the two columns"),
        ("w.tab", "03544360-n\thiša\tslv:lemma\n04379243-n\tmiza\tslv:lemma\n", "in the order id, type, literal"),
        ("w.tab", "slv:lemma\t03544360-n\thiša\n", "in the order id, type, literal"),
    ],
)
def test_columns_in_another_order_are_refused(write, name, content, remedy):
    with pytest.raises(synclean.InputError, match=remedy):
        synclean.load_wordnet(write(name, content))


def test_a_literal_may_look_like_an_id(write):
    wordnet = synclean.load_wordnet(write("w.csv", "synset,literal\n03082979-n,i386\n"))
    assert list(wordnet.synsets[0].literals) == ["i386"]
