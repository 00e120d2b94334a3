"""Faults that users reported in neighbouring projects, each named by its report."""

import pytest

import synclean
from support import EXAMPLES, run, table
from synclean import Decision
from wordnet_samples import SMALL, WRITERS, contents, sample


def test_nltk_2275_a_trailing_space_after_several_words(write, example_index):
    text = (EXAMPLES / "wordnet.tab").read_text("utf-8")
    plain = synclean.check(EXAMPLES / "wordnet.tab", example_index).rows()
    spaced = synclean.check(write("w.tab", text.replace("point d'eau\n", "point d'eau \n")), example_index).rows()
    assert next(row.occurrences for row in spaced if row.literal == "point d'eau ") > 0
    assert [(row.literal.strip(), row.verdict, row.score, row.occurrences) for row in spaced] == [
        (row.literal, row.verdict, row.score, row.occurrences) for row in plain
    ]


@pytest.mark.parametrize("name", ["w.tab", "lmf.xml", "visdic.xml", "w.jsonl", "w.csv"])
def test_nltk_2054_one_adjective_synset_under_both_s_and_a(write, tmp_path, example_index, name):
    path = write(name, WRITERS[name]({"01123148-s": ["bon", "brave"], "01123148-a": ["agréable"]}))
    assert contents(path) == {"01123148-a": ["agréable", "bon", "brave"]}
    rows = synclean.check(path, example_index).rows()
    assert {(row.synset, row.literal) for row in rows} == {
        ("01123148-s", "bon"),
        ("01123148-s", "brave"),
        ("01123148-a", "agréable"),
    }
    synclean.apply_decisions(path, [Decision("01123148-a", "brave", "wrong")], tmp_path / f"new-{name}")
    assert contents(tmp_path / f"new-{name}") == {"01123148-a": ["agréable", "bon"]}


@pytest.mark.parametrize("name", ["lmf.xml", "visdic.xml"])
def test_wn_83_an_xml_declaration_in_single_quotes(write, name):
    body = sample(name).split("\n", 2)[2]
    assert contents(write(name, f"<?xml version='1.0' encoding='utf-8'?>\n{body}")) == SMALL


def test_nltk_2973_a_synset_that_the_source_lacks(write, example_index):
    text = (EXAMPLES / "wordnet.tab").read_text("utf-8")
    source = write("en.tab", "".join(f"{synset}\teng:lemma\tword\n" for synset in contents(EXAMPLES / "wordnet.tab")))
    text += "99999999-n\tfra:lemma\teau\n99999999-n\tfra:lemma\tfontaine\n"
    done = run("check", write("w.tab", text), "--corpus", example_index, "--source", source)
    rows = table(done.stdout)
    assert len(rows) == text.count("fra:lemma")
    assert next(row["score"] for row in rows if row["synset"] == "99999999-n")
    assert "the source lacks are judged without it (1 of them" in done.stderr
