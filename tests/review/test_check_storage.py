"""What a check's page saves and imports, in Chromium and in Firefox."""

import gzip
import json

import pytest

import synclean
from check_pages import BANK, GOOD, LENDER, RESULT, current, judged, literal, opened, outcomes, page_opener
from pages import answer, export, exported_rows, import_file, press, texts, wait_for_text
from support import ROOT
from synclean import CheckResult, Decision
from wordnet_samples import SAMPLES, delimited, workbook

TABLES = ROOT / "tests/fixtures/decisions"
OLD_STORAGE = ROOT / "tests/fixtures/check-page-0.1.json"  # as a page of the first release saved it; never rewrite it


@pytest.fixture
def show(visit_in_each_browser, tmp_path):
    return page_opener(visit_in_each_browser, tmp_path)


def decided(page):
    return [(row["literal"], row["label"], row["by"]) for row in exported_rows(page)]


# What a busy Chromium does now and then, made to happen every time: a page that asks for its storage before it has
# waited for the browser gets one that is empty and keeps nothing.
SLOW_BROWSER = """{
  const real = localStorage, createObjectURL = URL.createObjectURL;
  let given;
  URL.createObjectURL = (blob) => ((given ??= real), createObjectURL(blob));
  Object.defineProperty(window, "localStorage", { get: () => (given ??= { getItem: () => null, setItem() {} }) });
}"""


def test_work_is_kept_in_a_browser_that_is_slow_to_take_note_of_the_page(visit, tmp_path):
    page = page_opener(visit, tmp_path)()
    press(page, "w")
    page.add_init_script(SLOW_BROWSER)
    page.reload()
    assert outcomes(opened(page))[0] == "wrong"


def test_decisions_follow_the_wordnets_pairs(show):
    page = show(title="petit")
    press(page, "w s End r Home j j")
    page.reload()
    assert (current(opened(page)), outcomes(page)[:2]) == ("mauvais", ["wrong", "skipped"])
    fewer = show(title="petit", max_items=2)
    assert outcomes(fewer) == ["wrong", "skipped"]
    assert decided(fewer) == [("banque", "wrong", ""), ("'-ment", "right", "")]
    edited = CheckResult(RESULT.synsets[:2])
    assert outcomes(show(edited, title="petit"))[0] == outcomes(show(title="renamed"))[0] == "wrong"
    assert exported_rows(show(CheckResult(RESULT.synsets[:1]), title="another")) == []


def test_an_undo_leaves_what_another_tab_decided_since(show):
    first, second = show(), show()
    press(first, "w w")
    wait_for_text(second, "#decided", "2 of 6")
    press(second, "Home r")
    wait_for_text(first, "#queue .outcome", "right")
    press(first, "u u")
    assert "another tab" in texts(first, "#status")[0]
    assert decided(first) == [("banque", "right", "")]


def test_the_work_of_the_first_release_is_taken_over_once(show):
    page = show()
    page.evaluate(f"void Object.assign(localStorage, {OLD_STORAGE.read_text('utf-8')})")
    press(page, "j j r")
    page.reload()
    assert outcomes(opened(page)) == ["moved", "corrected", "conflict", "skipped", "right", ""]
    press(page, "Home Delete")
    page.reload()
    assert outcomes(opened(page))[0] == ""
    assert {row["literal"] for row in exported_rows(page)} == {"agreable", "mauvais", "rive", "ailleurs"}
    assert exported_rows(show(CheckResult([judged(BANK, "", [], literal("oever", 0.9))]), lang="nl")) == []


def test_conflicts_are_kept_shown_and_exported_until_someone_chooses(show, write):
    page = show(decisions=[Decision(BANK, "rive", "right", by="Cy")])
    page.click("#editor")
    answer(page, "Ana")
    press(page, "w w")
    theirs = f"synset,literal,label,by,note\n{BANK},banque,right,Bo,in Quebec\n{GOOD},agreable,wrong,Bo,\n"
    assert "both sides kept: 2" in import_file(page, write("bo.csv", f"{theirs}{BANK},rive,wrong,Bo,\n"))
    page.reload()
    with pytest.raises(synclean.InputError, match="2 pairs are decided in more than one way"):
        synclean.read_decisions(export(opened(page)))
    page.click("#show-conflicts")
    assert texts(page, "#queue .literal") == ["banque", "rive"]
    assert texts(page, ".sides li div") == ["wrong by Ana", "right by Bo from bo.csvin Quebec"]
    page.click(".sides li:last-child button")
    assert texts(page, ".sides li div") == ["right by Cy from an earlier round", "wrong by Bo from bo.csv"]
    press(page, "w")
    page.reload()
    assert synclean.read_decisions(export(opened(page))) == [
        Decision(BANK, "banque", "right", by="Bo", note="in Quebec"),
        Decision(GOOD, "agreable", "wrong", by="Ana; Bo"),
        Decision(BANK, "rive", "wrong", by="Ana; Bo"),
    ]


def test_a_page_written_with_other_decisions_than_the_browsers_shows_both(show):
    press(show(), "w")
    page = show(decisions=[Decision(BANK, "banque", "right", by="Bo")])
    assert texts(page, "#conflicts span") == ["Decisions disagree on 1 literal."]
    assert decided(page) == [("banque", "wrong", ""), ("banque", "right", "Bo")]


def test_the_import_agrees_with_python_on_the_shared_samples(show):
    wordnet = synclean.load_wordnet(SAMPLES / "small.tab")
    synsets = [judged(each.id, "", [], *(literal(word, 0.9) for word in each.literals)) for each in wordnet.synsets]
    page = show(CheckResult(synsets))
    for name, expected in json.loads((TABLES / "expected.json").read_text("utf-8")).items():
        said = import_file(page, TABLES / name)
        if "refusal" in expected:
            assert said.startswith(f"Nothing was imported from {name}: ")
            assert expected["refusal"] in said
            assert not expected["line"] or f": line {expected['line']}:" in said
            assert not any(outcomes(page))
            continue
        if "conflicts" in expected:
            assert outcomes(page).count("conflict") == len(expected["conflicts"]), name
        else:
            read = synclean.read_decisions(export(page))
            assert set(read) == {Decision(**each) for each in expected["decisions"]}, name
        press(page, "u")


def test_the_import_agrees_with_python_on_workbooks_and_encodings(show, write):
    rows = [["Label", "ID", "Lemma", "Note"], ["Wrong ", "8420278-n", "établissement ", "déjà vu"], ["", BANK, "rive"]]
    rows += [["right", LENDER, "'-ment"], ["wrong", BANK, "“rive”"], ["add", "12", "ailleurs"]]
    files = {
        f"{name}.csv": delimited(rows).encode(name, "replace") for name in ("cp850", "mac-roman", "utf-16-be", "utf-32")
    }
    files |= {"d.xlsx": workbook([["Cover"]], [["Title"], *rows]), "d.csv.gz": gzip.compress(delimited(rows).encode())}
    page = show()
    for name, content in files.items():
        import_file(page, write(name, content))
        assert outcomes(page) == ["", "", "", "wrong", "", "right"], name
        _, *others = synclean.read_decisions(write(name, content), "fr")
        assert synclean.read_decisions(export(page)) == [
            Decision(LENDER, "établissement", "wrong", note="déjà vu"),
            *others,
        ]
        press(page, "u")
    refused = {
        "formula.xlsx": (workbook([rows[0], ["=A1", BANK, "rive"]]), "line 2: a formula has no stored result"),
        "cut.xlsx": (files["d.xlsx"][:900], "the workbook cannot be read"),
        "damaged.csv": (delimited(rows).encode() + b"\xe9", "line 7: this is not valid UTF-8"),
        "empty.csv": (b"\n", "the file is empty"),
    }
    for name, (content, problem) in refused.items():
        assert problem in import_file(page, write(name, content))
        with pytest.raises(synclean.InputError, match=problem):
            synclean.read_decisions(write(name, content), "fr")
