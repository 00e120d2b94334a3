"""Each pair is found on its own line of the wordnet's file."""

import pytest

from synclean.editing.locating import lines_of
from wordnet_samples import PREFIXES, SAMPLES, SMALL, WRITERS, sample


@pytest.mark.parametrize("name", sorted(PREFIXES.keys() - {"lmf.xml"}))
def test_the_line_holds_the_literal(name):
    pairs = [(PREFIXES[name] + synset, literal) for synset in SMALL for literal in SMALL[synset]]
    lines = lines_of(SAMPLES / name, [*pairs, (pairs[0][0], "rive")])
    assert list(lines) == pairs
    text = sample(name).split("\n")
    for (_, literal), line in lines.items():
        assert literal[-3:] in text[line - 1]


def test_wn_lmf_gives_the_line_of_the_sense():
    pairs = [("petit-09213565-n", "rive"), ("petit-01123148-s", "bon")]
    assert lines_of(SAMPLES / "lmf.xml", pairs, "fra") == {pairs[0]: 38, pairs[1]: 16}


def test_a_workbook_gives_the_row(write):
    path = write("w.xlsx", WRITERS["once.xlsx"]({"1": ["a", "b"], "2": ["b"]}))
    assert lines_of(path, [("1", "b"), ("2", "b")]) == {("1", "b"): 3, ("2", "b"): 4}


def test_other_languages_are_passed_over_and_an_encoding_is_passed_on(write):
    path = write("w.tab", "# W\tdeu\n1-n\tfra:lemma\tBüro\n1-n\tdeu:lemma\tBüro\n".encode("cp850"))
    assert lines_of(path, [("1-n", "Büro")], encoding="cp850") == {("1-n", "Büro"): 3}


def test_what_has_no_file_has_no_lines():
    assert lines_of("oewn:2025", [("1", "a")]) == {}
