import bz2
import gzip
import json
import lzma
import textwrap

import pytest
from xopen import xopen

import synclean
from support import EXAMPLES, run
from synclean.corpus import blocks

TEXT = "Les chevaux mangent du foin. Un cheval dort."
CONLLU = """# text = Les chevaux mangent du foin.
1	Les	le	DET	_	_	_	_	_	_
2	chevaux	cheval	NOUN	_	_	_	_	_	_
3	mangent	manger	VERB	_	_	_	_	_	_
3.1	vide	vide	VERB	_	_	_	_	_	_
4-5	du	_	_	_	_	_	_	_	_
4	de	de	ADP	_	_	_	_	_	_
5	le	le	DET	_	_	_	_	_	_
6	foin	foin	NOUN	_	_	_	_	_	SpaceAfter=No
7	.	.	PUNCT	_	_	_	_	_	_

1	Un	un	DET	_	_	_	_	_	_
2	cheval	cheval	_	NN	_	_	_	_	_
3	dort	dormir	VERB	_	_	_	_	_	SpaceAfter=No
4	.	.	PUNCT	_	_	_	_	_	_
"""
VERTICAL = """<doc id="1">
<s>
Les	DT	le
chevaux	NNS	cheval
mangent	VBP	manger
du	IN	du
foin	NN	foin
<g/>
.	SENT	.
</s>
<s>
Un	Di	un
cheval	Ncms	cheval
dort	Vmip3s	dormir
<g/>
.	Z	.
</s>
</doc>
"""
TEI = """<?xml version='1.0'?><TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><p>Un cheval de tête</p></teiHeader>
<text><body><div>{}</div></body></text></TEI>"""
TEI_PLAIN = TEI.format("<p>Les <hi>che</hi>vaux<note><p>cheval</p></note> mangent\n du<lb/>foin. Un cheval dort.</p>")
TEI_TAGGED = TEI.format(
    """<p><s><w>Les</w><name><w lemma="cheval" pos="NOUN">chevaux</w></name>
    <w lemma="manger" ana="mte:Vmip3p">mangent</w>
    <w>du</w><w join="right">foin</w><pc>.</pc></s><s><w>Un</w>
    <w lemma="cheval" msd="UposTag=NOUN|Number=Sing">cheval</w>
    <w>dort</w><pc join="left">.</pc></s></p>"""
)
FILES = {
    "plain.txt": TEXT,
    "c.conllu": CONLLU,
    "conllu.txt": CONLLU,
    "v.vert": VERTICAL,
    "plain.xml": TEI_PLAIN,
    "tagged.xml": TEI_TAGGED,
    "j.jsonl": "\n".join(json.dumps({"id": 1, "text": part + "."}) for part in TEXT[:-1].split(". ")),
}
EXPECTED = [("Les ", "chevaux", " mangent du foin."), ("Un ", "cheval", " dort.")]


@pytest.fixture
def indexed(tmp_path):
    def index(source, lang="fr", **options):
        synclean.build_index(source, tmp_path / "out.index", lang, **options)
        return synclean.open_corpus(tmp_path / "out.index")

    return index


def lines(corpus, literal, pos=""):
    return [(line.left, line.keyword, line.right) for line in corpus.concordance(literal, pos)]


def columns_for(name):
    return {"columns": ["word", "tag", "lemma"]} if name.endswith(".vert") else {}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_lines(name, write, indexed):
    corpus = indexed(write(name, FILES[name]), **columns_for(name))
    assert lines(corpus, "cheval", "n") == EXPECTED
    assert corpus.sentence_count == 2
    assert corpus.tagged == (name not in ("plain.txt", "plain.xml", "j.jsonl"))
    assert corpus.find("manger", "n").count == (0 if corpus.tagged else 1)
    assert corpus.find("cheval", "v").count == (0 if corpus.tagged else 2)


@pytest.mark.parametrize("suffix", [".gz", ".xz", ".bz2", ".zst"])
def test_compressed(suffix, tmp_path, indexed):
    with xopen(tmp_path / f"c.conllu{suffix}", "wb") as file:
        file.write(CONLLU.encode())
    assert lines(indexed(tmp_path / f"c.conllu{suffix}"), "cheval") == EXPECTED


@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r\n"), ("mac-roman", "\r")],
)
def test_as_windows_and_old_macs_save_it(encoding, line_end, write, indexed):
    text = CONLLU.replace("foin", "blé").replace("\n", line_end)
    assert lines(indexed(write("c.txt", text.encode(encoding))), "blé") == [("Les chevaux mangent du ", "blé", ".")]


def test_a_contraction_is_found_by_its_words_and_shown_as_written(write, indexed):
    corpus = indexed(write("c.conllu", CONLLU))
    assert lines(corpus, "de")[0][1] == lines(corpus, "le")[1][1] == "du"
    assert lines(corpus, "manger du foin") == [("Les chevaux ", "mangent du foin", ".")]
    assert corpus.find("vide").count == 0


def test_hard_wrapped_text_has_the_sentences_of_the_unwrapped(write, indexed):
    text = (EXAMPLES / "corpus.txt").read_text()
    expected = lines(indexed(EXAMPLES / "corpus.txt"), "point d'eau")
    wrapped = "\n\n".join(textwrap.fill(line, 60) for line in text.splitlines())
    assert lines(indexed(write("wrapped.txt", wrapped)), "point d'eau") == expected


def test_lines_without_punctuation_stay_sentences(write, indexed):
    assert indexed(write("c.txt", "le chat dort ici\nle chien mange bien\nle cheval court vite\n")).sentence_count == 3


def test_one_enormous_line_is_read_in_pieces(write, indexed, monkeypatch):
    monkeypatch.setattr(blocks, "TASK_BYTES", 2_000)
    corpus = indexed(write("line.txt", (TEXT + " ") * 500), workers=1)
    assert (corpus.sentence_count, corpus.find("cheval").count, corpus.word_count) == (1_000, 1_000, 4_000)


@pytest.mark.parametrize("name", ["c.conllu", "v.vert", "j.jsonl"])
@pytest.mark.parametrize("task_bytes", [1_001, 1_234])
def test_pieces_and_workers_change_nothing(name, task_bytes, write, indexed, monkeypatch):
    monkeypatch.setattr(blocks, "TASK_BYTES", task_bytes)
    file = write(name, ((FILES[name] + "\n") * 40).replace("\n", "\r\n"))
    corpus = indexed(file, workers=1, **columns_for(name))
    assert lines(corpus, "cheval") == EXPECTED * 40
    if task_bytes == 1_001:
        assert indexed(file, workers=2, **columns_for(name)).fingerprint == corpus.fingerprint


def test_a_folder_and_an_index_together(write, tmp_path, example_index):
    write("texts/a.txt", TEXT)
    write("texts/deep/b.conllu", CONLLU)
    write("texts/.hidden", "cheval")
    synclean.build_index(tmp_path / "texts", tmp_path / "texts/own.index", "fr")
    corpus = synclean.open_corpus([tmp_path / "texts", example_index])
    assert sorted(lines(corpus, "cheval")) == sorted(EXPECTED * 2)
    assert lines(corpus, "ressort") == lines(synclean.open_corpus(example_index), "ressort")


def test_tei_with_choices_broken_words_and_a_few_marked_ones(write, indexed):
    body = (
        "<p><choice><abbr>M.</abbr><expan>Monsieur</expan></choice> Roy voit la mai-<lb break='no'/>\n son du "
        "<w>chien</w> <sic>nouar</sic>.</p>"
    )
    assert lines(indexed(write("c.xml", TEI.format(body))), "chien") == [
        ("M. Roy voit la maison du ", "chien", " nouar.")
    ]


def test_vertical_text_as_treetagger_writes_it(write, indexed):
    file = write(
        "c.txt", "Je\tPRO:PER\t\nsuis\tVER:pres\tsuivre|être\nun\tDET:ART\tun\nchat\tNOM\t<unknown>\n.\tSENT\t.\n"
    )
    corpus = indexed(file, columns=["word", "tag", "lemma"])
    assert (corpus.find("suivre", "v").count, corpus.find("chat", "n").count, corpus.word_count) == (1, 1, 4)


def test_linked_folders_are_read_once(write, tmp_path, indexed):
    write("elsewhere/a.txt", TEXT)
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts/link").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "texts/loop").symlink_to(tmp_path / "texts")
    assert lines(indexed(tmp_path / "texts"), "cheval") == EXPECTED


def test_a_pipe_is_read_whole_or_refused(tmp_path):
    command = "index", "/dev/stdin", "--lang", "fr", "--out", tmp_path / "out"
    assert "pipe" in run(*command, input=TEXT, status=2).stderr
    assert "8 words" in run(*command, "--format", "text", input=TEXT).stderr


def test_a_few_tagged_words_make_no_tagged_corpus(write, indexed):
    assert not indexed([EXAMPLES / "corpus.txt", write("c.conllu", CONLLU)]).tagged


def test_nltk_readers(write, tmp_path, monkeypatch):
    import nltk
    from nltk.corpus.reader import PlaintextCorpusReader, TaggedCorpusReader

    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    write("plain/a.txt", TEXT)
    write("tagged/a.pos", "The/DT horses/NNS run/VBP ./.\nThey/PRP horse/VBP around/RB ./.\n")
    assert lines(synclean.open_corpus(PlaintextCorpusReader(str(tmp_path / "plain"), ".*"), "fr"), "cheval") == EXPECTED
    tagged = synclean.open_corpus(TaggedCorpusReader(str(tmp_path / "tagged"), ".*"), "en")
    assert lines(tagged, "horse", "n") == [("The ", "horses", " run .")]


BIG = (TEXT + " é\n").encode() * 2_000


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("empty.txt", b"", "empty"),
        ("marks.txt", b" ... !\n", "empty"),
        ("cut.txt.xz", lzma.compress(BIG)[:-30], "truncated"),
        ("cut.txt.gz", gzip.compress(BIG)[:-30], "truncated"),
        ("cut.txt.bz2", bz2.compress(BIG)[:-30], "truncated"),
        ("byte.txt", BIG + b"caf\xe9 noir\n", "line 2001"),
        ("picture.txt", bytes(range(256)) * 9, "not a text file"),
        ("row.conllu", CONLLU + "5\tcut short", "line 16"),
        ("cut.xml", TEI_PLAIN[:-20], "line 3"),
        ("row.jsonl", '{"text": "a"}\n{"text": ', "line 2"),
        ("field.jsonl", '{"body": "a"}', '"text"'),
        ("unnamed.vert", VERTICAL, "--columns"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_bad_files_get_a_message_and_leave_nothing(name, content, message, write, tmp_path):
    failed = run("index", write(name, content), "--lang", "fr", "--out", tmp_path / "out", status=2)
    assert name in failed.stderr
    assert message in failed.stderr
    assert not (tmp_path / "out").exists()


def test_an_error_in_a_later_piece_names_its_own_line(write, indexed, monkeypatch):
    monkeypatch.setattr(blocks, "TASK_BYTES", 1_000)
    with pytest.raises(synclean.InputError, match="line 321"):
        indexed(write("c.conllu", (CONLLU + "\n") * 20 + "broken\n"), workers=2)


def test_a_missing_file_a_bad_language_and_a_foreign_folder(write, tmp_path):
    text = write("mine/a.txt", TEXT)
    assert "no such file" in run("index", "absent.txt", "--lang", "fr", "--out", tmp_path / "o", status=2).stderr
    assert "language code" in run("index", text, "--lang", "french", "--out", tmp_path / "o", status=2).stderr
    assert "is no index" in run("index", text, "--lang", "fr", "--out", text.parent, status=2).stderr
    assert list(text.parent.iterdir()) == [text]


def test_entities_that_multiply_are_refused(write, indexed):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    with pytest.raises(synclean.InputError, match="XML"):
        indexed(
            write(
                "c.xml", f'<?xml version="1.0"?><!DOCTYPE TEI [<!ENTITY e0 "mot ">{entities}]><TEI><p>&e10;</p></TEI>'
            )
        )


def test_real_tagged_corpora(shared_data, indexed):
    novels = indexed(shared_data / "corpora/sl-tagged/SLV10001-L2.xml.xz", "slv")
    assert "".join(lines(novels, "železen", "a")[0]).startswith("Tiho so se zaprla velika železna vrata; v mračnem")
    chinese = indexed(shared_data / "corpora/zh-gsd.conllu.xz", "cmn")
    assert "".join(lines(chinese, "加速度")[0]).startswith("同样，施力的大小不同，引起的加速度不同")
