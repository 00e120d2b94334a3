"""Work that passes between the group page, other pages and the command, in a real browser."""

import csv
import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

import synclean
from group_pages import click_in_group, grouping, groups, import_table
from group_samples import bank_lines
from pages import MARKUP, answer, export, exported_rows, press
from synclean.concordance.model import Line
from synclean.grouping.entries.writing import write_entries
from synclean.grouping.resuming import read_saved_groups, resume

# What a page of 0.1 saved for `grouping()`, after a rename, a move to a new group and a merge.
FIRST_KEY = "synclean:1:dac8534a725511173456e0ee8f67cd71"
FIRST_WORK = [
    ["bank", {"cut": 2, "names": {"3": "money matters"}, "merged": {}, "moved": {"0": -1, "2": 2}, "added": 1}],
    ["shore", {"cut": 2, "names": {"0": "of another cut"}, "merged": {"2": 3}, "moved": {}, "added": 0}],
]


@pytest.fixture
def show(visit, tmp_path):
    def open_page(result, title=""):
        synclean.write_review_page(result, tmp_path / f"page{title}.html", title=title)
        return visit(tmp_path / f"page{title}.html")

    return open_page


@pytest.fixture(scope="module")
def grouped():
    odd = [Line("𝒜 b. The 𠀀 loan", "bank", f"😀 {MARKUP}\x02. Then", "=1"), *[Line("a", "bank", "river.", "")] * 2]
    result = synclean.group([*bank_lines(money=30, river=20), *odd], word="bank.n", lang="en", model="none", groups=3)
    (word,) = result.words
    linked = replace(word.groups[0], synset="08420278-n", gloss="a <firm> & more")
    return replace(result, words=[replace(word, groups=[linked, *word.groups[1:]])])


def edit_at_random(page, seed):
    draw = random.Random(seed)
    for step in range(14):
        press(page, "j " * draw.randrange(6) + draw.choice(["1", "2", "+", "+", "-", "s", "x j x m End Enter", "End"]))
        if step == 6:
            press(page, "r")
            answer(page, f"={MARKUP}")
        if step == 9:
            press(page, "+ g Enter")


def saved_table(page, folder):
    (path := folder / "groups.csv").write_bytes(export(page).read_bytes())
    return path


def entries_of(page, suffix):
    press(page, "d" if suffix == ".xml" else "d End")
    with page.expect_download() as download:
        press(page, "Enter")
    assert download.value.suggested_filename == f"entries{suffix}"
    return Path(download.value.path()).read_text("utf-8")


def assert_same_entries(page, result, folder):
    for suffix in ".xml", ".json":
        write_entries(result, path := folder / f"entries{suffix}")
        assert entries_of(page, suffix) == path.read_text("utf-8")


def test_the_pages_entries_are_the_librarys(show, grouped, tmp_path):
    assert_same_entries(show(grouped), grouped, tmp_path)


@pytest.mark.parametrize("method", ["combined", "positional"])
def test_a_recut_gives_the_commands_groups_and_labels(show, method):
    lines = [*bank_lines(money=25, river=20), *[Line("it will break the", "bank", f"in {n} days") for n in range(6)]]

    def cut_into(count):
        return synclean.group(lines, lang="en", model="none", method=method, groups=count)

    page = show(cut_into(2))
    for count in 1, 3, 9, 30:
        page.locator("#cut").fill(str(count))
        command = cut_into(count)
        assert [(row["group"], row["label"]) for row in exported_rows(page)] == [
            (str(row.group), row.label) for row in command.rows()
        ]
        senses = json.loads(entries_of(page, ".json"))["entries"][0]["senses"]
        assert [(sense["collocates"], sense["kind"]) for sense in senses] == [
            (list(group.collocates), group.kind) for group in command.words[0].groups
        ]


@pytest.mark.parametrize("seed", range(2))
def test_an_exported_table_is_taken_up_where_it_was(show, grouped, tmp_path, seed):
    page = show(grouped)
    edit_at_random(page, seed)
    table, rows = saved_table(page, tmp_path), exported_rows(page)
    shown = [group for group in groups(page) if group[1]]
    resumed = resume(grouped, read_saved_groups(table))
    assert_same_entries(page, resumed, tmp_path)

    elsewhere = show(grouped, "elsewhere")
    assert groups(elsewhere) != shown
    assert import_table(elsewhere, table) == "Imported the groups of 53 lines."
    elsewhere.reload()
    assert (groups(elsewhere), exported_rows(elsewhere)) == (shown, rows)
    assert_same_entries(elsewhere, resumed, tmp_path)

    from_command = show(resumed, "resumed")
    assert groups(from_command) == shown
    assert_same_entries(from_command, resumed, tmp_path)
    for again in elsewhere, from_command:
        press(again, "- - - + + + + +")
        assert dict(groups(again))[f"={MARKUP}"] == dict(shown)[f"={MARKUP}"]


def test_a_synset_picked_before_the_export_survives_a_recut_after_it(show, tmp_path):
    page = show(grouping(["bank"]))
    press(page, "End y")
    page.get_by_label("00169305-n").check()
    press(page, "Enter")
    again = show(resume(grouping(["bank"]), read_saved_groups(saved_table(page, tmp_path))), "resumed")
    press(again, "-")
    assert exported_rows(again)[-1]["synset"] == "00169305-n"
    assert "a flight maneuver" in again.locator(".group").last.text_content()


def test_a_table_from_a_spreadsheet_in_part_and_over_other_work(show, tmp_path):
    page = show(grouping())
    rows = exported_rows(page)[4::-1]
    rows[1]["group"], rows[2]["group"] = "2.0", "loans"
    rows[2]["label"], rows[2]["confidence"] = "prêts", "0,25"
    with (path := tmp_path / "saved.csv").open("w", encoding="utf-16", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=";")
        writer.writeheader()
        writer.writerows([*rows, rows[0] | {"left": "a line of another page"}])
    press(page, "r")
    answer(page, "mine")
    import_table(page, path)
    assert groups(page)[0] == ("mine", 4)
    press(page, "Enter")
    assert "not on this page: 1 row" in page.locator("#status").text_content()
    assert [size for _, size in groups(page)] == [2, 3, 1]
    assert [exported_rows(page)[2][column] for column in ("label", "confidence")] == ["prêts", "0.25"]
    press(page, "u")
    assert groups(page) == [("mine", 4), ("river", 2)]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("left,keyword,right\na,bank,b\n", "no header row names the columns group"),
        ("group,label,left,keyword,right\n1,x,a,bank,b\n", "it has no line of this page"),
        ("group,label,left,keyword,right,confidence\n1,x,money,bank,,high\n", "line 2: a confidence is from 0 to 1"),
    ],
)
def test_a_wrong_table_changes_nothing(show, tmp_path, text, complaint):
    page = show(grouping())
    (path := tmp_path / "wrong.csv").write_text(text)
    assert complaint in import_table(page, path)
    assert groups(page) == [("finance", 4), ("river", 2)]


def with_first_work(page):
    page.evaluate("([key, work]) => localStorage.setItem(key, work)", [FIRST_KEY, json.dumps(FIRST_WORK)])
    page.reload()
    return page


def test_work_saved_by_the_first_release_opens(show):
    page = with_first_work(show(grouping()))
    assert [(row["group"], row["label"], row["synset"]) for row in exported_rows(page)] == [
        ("3", "money", ""),
        ("1", "money matters", "08420278-n"),
        ("2", "river", ""),
        ("1", "money matters", "08420278-n"),
        *[("2", "river", "")] * 2,
        *[("1", "finance", "08420278-n")] * 6,
    ]
    press(page, "n")
    click_in_group(page, 1, "Unmerge")
    page.reload()
    press(page, "n +")
    assert groups(page)[0] == ("of another cut", 2)
    assert json.loads(page.evaluate("(key) => localStorage.getItem(key)", FIRST_KEY))[:2] == FIRST_WORK


def test_the_first_releases_work_on_another_page_is_offered(show):
    page = with_first_work(show(grouping(), "another"))
    assert groups(page) == [("finance", 4), ("river", 2)]
    assert "“money matters”, 2 lines moved" in page.locator(".earlier").text_content()
    page.get_by_role("button", name="Take it over").click()
    assert groups(page) == [("money matters", 2), ("river", 3), ("money", 1)]
    assert not page.locator(".earlier").count()
