"""In a workbook, all that refers to rows is still true after `apply`."""

import io

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.formatting.rule import FormulaRule
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.filters import AutoFilter
from openpyxl.worksheet.table import Table

import synclean
from synclean import Decision
from wordnet_samples import workbook

ROWS = [("synset", "literal"), (1, "a"), (1, "b"), (2, "c"), (2, "d")]
REMOVAL = Decision("1", "a", "wrong")


@pytest.fixture
def book():
    return openpyxl.load_workbook(io.BytesIO(workbook([["Cover"]], ROWS)))


@pytest.fixture
def applied(book, tmp_path):
    def apply(*decisions):
        book.save(tmp_path / "old.xlsx")
        plan = synclean.apply_decisions(tmp_path / "old.xlsx", decisions, tmp_path / "new.xlsx")
        return openpyxl.load_workbook(tmp_path / "new.xlsx").worksheets[1], plan

    return apply


def test_gaps_close_and_rows_keep_their_own_height_and_hiding(book, applied):
    old = book.worksheets[1]
    old.row_dimensions[2].height, old.row_dimensions[4].hidden, old.row_dimensions[5].height = 50, True, 30
    sheet, _ = applied(REMOVAL, Decision("2", "d", "wrong", "", "=1+1"))
    assert list(sheet.values) == [ROWS[0], (1, "b"), (2, "c"), (2, "=1+1")]
    assert sheet["B4"].data_type == "s"
    rows = [sheet.row_dimensions[line] for line in (2, 3, 4, 5)]
    assert [(row.hidden, row.height) for row in rows] == [(False, None), (True, None), (False, 30), (False, None)]


@pytest.mark.parametrize(("added", "ref"), [("", "A1:B4"), ("ef", "A1:B6")])
def test_a_table_and_its_filter_shrink_and_grow(book, applied, added, ref):
    book.worksheets[1].add_table(Table(displayName="Words", ref="A1:B5", autoFilter=AutoFilter("A1:B5")))
    sheet, _ = applied(REMOVAL, *(Decision("1", word, "add") for word in added))
    assert sheet.tables["Words"].ref == sheet.tables["Words"].autoFilter.ref == sheet.dimensions == ref


REFERENCES = {
    "formula": lambda book, sheet: book.worksheets[0].append([f"={sheet.title}!B4"]),
    "name": lambda book, sheet: book.defined_names.add(DefinedName("last", attr_text=f"{sheet.title}!$B$5")),
    "print area": lambda book, sheet: setattr(sheet, "print_area", "A4:B5"),
    "rule": lambda book, sheet: sheet.conditional_formatting.add("B4", FormulaRule(["A4=2"])),
    "validation": lambda book, sheet: sheet.add_data_validation(DataValidation("whole", sqref="A4")),
}


@pytest.mark.parametrize("name", REFERENCES)
def test_no_row_moves_if_something_refers_to_rows(book, applied, name):
    REFERENCES[name](book, book.worksheets[1])
    assert list(applied(REMOVAL)[0].values) == [ROWS[0], (None, None), *ROWS[2:]]


def test_merged_cells_are_split_only_where_one_of_them_changes(book, applied):
    for cells in "A2:A3", "A4:A5":
        book.worksheets[1].merge_cells(cells)
    sheet, _ = applied(REMOVAL, Decision("2", "d", "wrong", "", "e"))
    assert list(sheet.values) == [ROWS[0], (None, None), ("1", "b"), (2, "c"), (None, "e")]
    assert [merged.coord for merged in sheet.merged_cells.ranges] == ["A4:A5"]


def test_a_chart_is_remarked_on(book, applied):
    chart = BarChart()
    chart.add_data(Reference(book.worksheets[1], 1, 2, 1, 5))
    book.worksheets[0].add_chart(chart)
    sheet, plan = applied(REMOVAL)
    assert sheet["B5"].value == "d"
    assert "charts may be missing or changed" in plan.remarks[0]
