"""The decisions table, as the page exports it and as spreadsheets save it back."""

import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import synclean
from support import EXAMPLES, PLANTED, ROOT, run, table
from synclean import Decision
from synclean.checking.results import LiteralResult
from synclean.editing.decisions import match_decisions
from synclean.editing.settled import mark_settled
from synclean.io.tables.reading import from_text, read_table
from synclean.io.tables.writing import write_table
from wordnet_samples import SAMPLES, delimited, workbook

STORED = ROOT / "tests/fixtures/decisions-0.1.csv"  # as the first release exports it; never rewrite this file
TABLES = ROOT / "tests/fixtures/decisions"
EXPECTED = json.loads((TABLES / "expected.json").read_text("utf-8"))
DECISIONS = [
    Decision("09213565-n", "rive", "right"),
    Decision("09213565-n", "banque", "wrong", move_to="08420278-n"),
    Decision("09443453-n", "ressort", "wrong"),
    Decision("09443453-n", "point d'eau", "right"),
    Decision("01123148-a", "agreable", "wrong", replace_with="agréable"),
]
ROWS = list(csv.reader(STORED.read_text("utf-8-sig").splitlines()))
RETYPED = [[" Synset", "LITERAL ", "Label", "Move to", "replace-with"]]
RETYPED += [[f" {row[0]}", row[1], f"{row[2].title()} ", *row[3:]] for row in ROWS[1:]]
SAVED_BACK = {
    "excel.csv": delimited(ROWS, delimiter=";").encode("cp1252"),
    "unicode.txt": delimited(ROWS, delimiter="\t").encode("utf-16"),
    "calc.csv": delimited(ROWS, quoting=csv.QUOTE_ALL),
    "titled.csv": delimited([["My decisions", ""], [], *RETYPED, [""] * 5]),
    "reordered.tsv": delimited([["seen", *reversed(row)] for row in ROWS], delimiter="\t"),
    "joined.csv": STORED.read_bytes() * 2,
    "book.xlsx": workbook([["Cover"]], [["Title"], *ROWS]),
    "rows.jsonl": "\n".join(json.dumps(dict(zip(ROWS[0], row, strict=True))) for row in ROWS[1:]),
}


def test_a_file_from_the_first_release_opens():
    assert synclean.read_decisions(STORED) == DECISIONS


@pytest.mark.parametrize("name", SAVED_BACK)
def test_saved_back_from_a_spreadsheet(write, name):
    assert synclean.read_decisions(write(name, SAVED_BACK[name]), "fr") == DECISIONS


@pytest.mark.parametrize("name", EXPECTED)
def test_the_samples_that_the_page_is_held_to_as_well(name):
    """Each is about `small.tab`, in French. It has `decisions`, or `conflicts` by line, or a `refusal` and its line."""
    expected, wordnet = EXPECTED[name], synclean.load_wordnet(SAMPLES / "small.tab")
    if "decisions" in expected:
        assert synclean.read_decisions(TABLES / name, "fr", wordnet=wordnet) == [
            Decision(**each) for each in expected["decisions"]
        ]
        return
    with pytest.raises(synclean.InputError, match=expected.get("refusal", "more than one way")) as raised:
        synclean.read_decisions(TABLES / name, "fr", wordnet=wordnet)
    if "conflicts" in expected:
        assert [[side.line for side in sides] for sides in raised.value.conflicts] == expected["conflicts"]
    elif expected["line"]:
        assert f"{name}, line {expected['line']}:" in str(raised.value)


def test_every_sample_has_its_expected_result():
    assert {path.name for path in TABLES.iterdir()} == {*EXPECTED, "expected.json"}


def test_all_conflicts_are_listed_with_both_sides_and_nothing_is_written(write, tmp_path):
    header = "synset,literal,label,move_to,by,note\n"
    write("a.csv", f"{header}09213565-n,banque,wrong,08420278-n,Ana,it lends\n09443453-n,point_d'eau,right,,Ana,\n")
    write("b.csv", f"{header}09443453-n,point d'eau,wrong,,Bo,\n09213565-n,banque,right,,Bo,in Quebec\n")
    done = run("apply", SAMPLES / "small.tab", "a.csv", "b.csv", "--out", "new.tab", cwd=tmp_path, status=2)
    assert done.stderr.splitlines()[1:] == [
        "  'banque' in 09213565-n",
        "    a.csv, line 2: wrong, move to 08420278-n, by Ana (it lends)",
        "    b.csv, line 3: right, by Bo (in Quebec)",
        '  "point_d\'eau" in 09443453-n',
        "    a.csv, line 3: right, by Ana",
        '    b.csv, line 2: wrong, written as "point d\'eau" in 09443453-n, by Bo',
    ]
    assert not (tmp_path / "new.tab").exists()


def test_rows_that_agree_keep_everyones_name_and_note(write):
    first = write("a.csv", "synset,literal,label,by,note\n1,eau,right,Ana,common\n")
    second = write("b.csv", "synset,literal,label,by\n1,eau,add,Bo\n1,mer,wrong,Bo\n")
    assert synclean.read_decisions([first, second, first]) == [
        Decision("1", "eau", "add", by="Ana; Bo", note="common"),
        Decision("1", "mer", "wrong", by="Bo"),
    ]


def test_twins_that_the_wordnet_has_or_had_are_no_conflict(write):
    path = write("d.csv", "synset,literal,label\n1,a_b,wrong\n1,a b,right\n")
    before, after = (synclean.Wordnet([synclean.Synset(literals, "1")]) for literals in (["a_b", "a b"], ["a b"]))
    assert len(synclean.read_decisions(path)) == len(synclean.read_decisions(path, wordnet=before)) == 2
    assert len(synclean.read_decisions(path, wordnet=after, applied=True)) == 2
    with pytest.raises(synclean.InputError, match="more than one way"):
        synclean.read_decisions(path, wordnet=after)


def test_a_move_without_a_label_is_undecided_and_remarked(write):
    remarks = []
    assert synclean.read_decisions(write("d.csv", "synset,literal,label,move_to\n1,eau,,2\n"), "", remarks) == []
    assert "count as undecided (1, from line 2)" in remarks[0]


def test_only_an_apostrophe_that_guards_a_cell_is_taken_off(write):
    path = write("d.csv", "synset,literal,label\n1,'-ment,wrong\n1,''Minnie' Mouse,wrong\n1,'tween,wrong\n")
    assert [each.literal for each in synclean.read_decisions(path)] == ["-ment", "'Minnie' Mouse", "'tween"]


@pytest.mark.parametrize("suffix", [".csv", ".tsv"])
@given(cells=st.lists(st.text("=+-@'\",; \té", max_size=6) | st.text("='\",\n字", max_size=6), min_size=1, max_size=5))
def test_written_tables_read_back_and_hold_no_formula(tmp_path_factory, suffix, cells):
    path = tmp_path_factory.getbasetemp() / f"round{suffix}"
    write_table(path, ("id", "text"), [("1", cell) for cell in cells])
    read = [record.cells["text"] for record in read_table(path, {"id": (), "text": ()}, ("id", "text"))]
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in read)
    assert list(map(from_text, read)) == cells


def test_quotation_marks_in_a_raw_tab_separated_file_swallow_no_row(write):
    path = write("d.tsv", 'synset\tliteral\tlabel\n1\t"bon\twrong\n1\tmot"\twrong\n')
    assert [each.literal for each in synclean.read_decisions(path)] == ['"bon', 'mot"']


def test_matching_forgives_retyping_but_not_case_or_accents():
    wordnet = synclean.Wordnet([synclean.Synset(["l'eau_douce ", "a_b", "a b", "été", "Paris"], "00000001-s")])
    spellings = ["l’eau douce", "a_b", "e\u0301te\u0301", "ete", "paris"]
    matches, unmatched = match_decisions(wordnet, [Decision("00000001-A", each, "wrong") for each in spellings])
    assert {match.literal for match in matches} == {"l'eau_douce ", "a_b", "été"}
    assert [decision.literal for decision in unmatched] == ["ete", "paris"]


def test_settled_pairs_leave_the_queue_and_only_new_errors_fail(write, example_index):
    options = "--corpus", example_index, "--method", "cluster", "--fail-on-suspects", "--decisions"
    two = "synset,literal,label\n07470671-n,allumette,right\n09213565-n,banque,wrong\n"
    done = run("check", EXAMPLES / "wordnet.tab", *options, write("two.csv", two), status=3)
    rows = table(done.stdout)
    assert rows[0]["literal"] == "ressort"
    assert [(row["literal"], row["verdict"], row["reason"]) for row in rows[-2:]] == [
        ("banque", "suspect", "settled as wrong, not yet applied"),
        ("allumette", "fits", "settled as right"),
    ]
    assert "2 settled (1 as wrong, not yet applied)" in done.stderr
    settled = table(
        run("check", EXAMPLES / "wordnet.tab", *options, write("all.csv", f"{two}09443453-n,ressort,right")).stdout
    )
    assert {row["literal"] for row in settled[-3:]} == PLANTED


def test_a_moved_or_corrected_literal_is_settled_in_its_new_place(write, tmp_path, example_index):
    decisions = write("d.csv", delimited([ROWS[0], ["09213565-n", "banque", "wrong", "07470671-n", "banques"]]))
    run("apply", EXAMPLES / "wordnet.tab", decisions, "--out", tmp_path / "new.tab")
    done = run(
        "check", tmp_path / "new.tab", "--corpus", example_index, "--method", "cluster", "--decisions", decisions
    )
    last = table(done.stdout)[-1]
    assert (last["synset"], last["literal"], last["reason"]) == ("07470671-n", "banques", "settled as right")


def settled_verdicts(synset, *decisions):
    literals = [LiteralResult(literal, "suspect", 0.9, "", 1, 1, "") for literal in synset.literals]
    (marked,) = mark_settled(synclean.Wordnet([synset]), decisions)
    rows = synclean.CheckResult([synclean.SynsetResult(marked, literals)]).rows()
    return {row.literal: row.verdict for row in rows if row.is_settled}


@pytest.mark.parametrize("move_to", ["i81", "08420278-n"])
def test_a_move_is_settled_however_it_names_its_target(move_to):
    target = synclean.Synset(["banque", "caisse"], "fr-08420278-n", ili="i81")
    assert settled_verdicts(target, Decision("fr-09213565-n", "banque", "wrong", move_to)) == {"banque": "fits"}


def test_a_decision_settles_its_own_spelling_alone():
    synset, wrong = synclean.Synset(["a_b", "a b"], "1"), Decision("1", "a_b", "wrong")
    assert settled_verdicts(synset, wrong) == {"a_b": "suspect"}
    assert settled_verdicts(synset, wrong, Decision("1", "a b", "right")) == {"a_b": "suspect", "a b": "fits"}
