"""Checking a wordnet again: after decisions, since a release, and by a sample."""

import json

import pytest

import synclean
from support import EXAMPLES, run, table
from synclean import Decision

WORDNET = EXAMPLES / "wordnet.tab"


def test_python_and_the_command_settle_the_same_pairs(example_index, write):
    one = write("one.csv", "synset,literal,label\n09213565-n,banque,right\n")
    other = write("other.csv", "synset,literal,label\nbank.n.01,rive,wrong\n")
    rows = synclean.check(WORDNET, example_index, decisions=[one, other], top=1).rows()
    assert [row[1:3] for row in rows[-2:]] == [("rive", "suspect"), ("banque", "fits")]
    assert [row.verdict for row in rows[:2]] == ["suspect", "fits"]
    done = run("check", WORDNET, "--corpus", example_index, "--decisions", one, "--decisions", other, "--top", 1)
    assert [(row["literal"], row["verdict"]) for row in table(done.stdout)] == [row[1:3] for row in rows]
    given = [Decision("09213565-n", "banque", "right"), Decision("09213565-n", "rive", "wrong")]
    assert synclean.check(WORDNET, example_index, decisions=given, top=1).rows() == rows


def test_only_what_is_new_since_a_release_fails_a_build(example_index, write):
    lines = WORDNET.read_text().splitlines(keepends=True)
    options = "--corpus", example_index, "--fail-on-suspects", "--since"
    assert table(run("check", WORDNET, *options, write("same.tab", "".join(lines))).stdout) == []
    old = write("old.tab", "".join(line for line in lines if "banque" not in line and "rivage" not in line))
    done = run("check", WORDNET, *options, old, status=3)
    assert [row["literal"] for row in table(done.stdout)] == ["banque", "rivage"]
    assert f"{WORDNET}:7: 09213565-n banque: " in done.stderr and "2 new literals: 1 suspect" in done.stderr


def test_labels_in_a_result_table_are_not_overwritten(example_index, tmp_path):
    result = tmp_path / "result.csv"
    for _ in range(2):
        run("check", WORDNET, "--corpus", example_index, "--out", result)
    header, first, *rest = result.read_text("utf-8-sig").splitlines()
    result.write_text(labelled := "\n".join([f"{header},label", f"{first},wrong", *rest]), "utf-8")
    assert "an editor's labels (1" in run("check", WORDNET, "--corpus", example_index, "--out", result, status=2).stderr
    assert result.read_text("utf-8") == labelled


def test_labels_behind_a_header_with_a_line_break_are_not_overwritten(write):
    labelled = write("result.csv", 'synset,literal,"checked\nby whom",label\n09213565-n,banque,me,wrong\n')
    assert "an editor's labels (1" in run("check", WORDNET, "--out", labelled, status=2).stderr


def test_a_sample_gives_the_share_of_errors_with_its_interval(write):
    rows = "".join(f"s{number},mot,{'wrong' if number < 10 else 'right'}\n" for number in range(100))
    figures = json.loads(run("evaluate", "literals", write("sample.csv", f"synset,literal,label\n{rows}")).stdout)
    assert figures == {"pairs": 100, "wrong_share": 0.1, "wrong_share_low": 0.055, "wrong_share_high": 0.174}


@pytest.mark.parametrize(
    "settings", [{"top": 1.5}, {"top": True}, {"threshold": "high"}, {"link": None}, {"colour": 1}]
)
def test_any_bad_setting_is_an_input_error(settings):
    with pytest.raises(synclean.InputError, match=next(iter(settings))):
        synclean.check(WORDNET, **settings)
