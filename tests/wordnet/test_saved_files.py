"""Files that could be misread without a word: spreadsheets, and tables with more than we read."""

import zipfile

import pytest

import synclean
from wordnet_samples import contents, workbook


def test_a_note_beside_a_workbooks_table_is_no_error(write):
    path = write("d.xlsx", workbook([["synset", "literal", "label"], ["1", "rive", "wrong", None, "ask"]]))
    assert synclean.read_decisions(path) == [synclean.Decision("1", "rive", "wrong")]


def test_a_second_sheet_with_the_same_header_is_remarked(write):
    header, remarks = ["synset", "literal", "label"], []
    path = write("w.xlsx", workbook([header, ["1", "rive", "right"]], [["Notes"]], [header, ["2", "lever", "right"]]))
    synclean.read_decisions(path, "", remarks)
    assert remarks == synclean.load_wordnet(path).remarks
    assert "only sheet 1 is read. Copy the rows of sheet 3" in remarks[0]


def test_a_column_named_twice_is_an_error(write):
    with pytest.raises(synclean.InputError, match="line 1: the header has more than one column label"):
        synclean.read_decisions(write("d.csv", "synset,literal,label,Label\n1,rive,wrong,right\n"))


@pytest.mark.parametrize(("name", "remarked"), [("", True), ("Literal 2", True), ("synonyms", True), ("note", False)])
def test_literals_in_a_column_that_is_not_read_are_remarked(write, name, remarked):
    remarks = synclean.load_wordnet(write("w.csv", f"synset;literal;{name}\n1;rive;berge\n")).remarks
    assert ("line 2: 'berge' is ignored" in "".join(remarks)) == remarked


@pytest.mark.parametrize("first_row", [["synset", "literal"], ["0", "eau"]])
def test_a_formula_is_read_by_its_stored_result_or_refused(write, tmp_path, first_row):
    path = write("w.xlsx", workbook([first_row, ["1", "rive"], ["2", "=LEN(B2)"], ["3", "=T(1)"]]))
    with pytest.raises(synclean.InputError, match="line 3: a formula has no stored result"):
        contents(path)
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(tmp_path / "saved.xlsx", "w") as saved:
        for name in old.namelist():
            part = old.read(name).replace(b"(B2)</f>", b"(B2)</f><v>4</v>")
            saved.writestr(name, part.replace(b'<c r="B4">', b'<c r="B4" t="str">'))
    read = contents(tmp_path / "saved.xlsx")
    assert (read["2"], read.get("3", [])) == (["4"], [])
