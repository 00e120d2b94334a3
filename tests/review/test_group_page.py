"""The review page of a grouping, in a real browser."""

import csv
import random

import pytest

import synclean
from pages import MARKUP, answer, export, exported_rows, is_readable_in, overflows_sideways, press, texts
from support import run
from synclean.concordance.model import Line
from synclean.grouping.results import Group, GroupedLine, GroupResult, UnusedSynset, WordGroups
from synclean.numeric.dendrogram import Dendrogram, Merge, cut_into

# Each leaf's two lines. Leaves 0 and 1 make the first group, and leaf 2 the second.
CONTEXTS = [
    [("she paid money into the", "on Monday"), ("money", "")],
    [("a loan from the", "was refused"), ("the loan of a", "in town")],
    [("they fished from the river", "all day"), ("=SUM(A1) river", MARKUP)],
]


def grouping(words=("bank", "shore"), contexts=CONTEXTS, lang="en"):
    lines, grouped = [], []
    for word in words:
        first = len(lines)
        for leaf, pairs in enumerate(contexts):
            for left, right in pairs:
                lines.append(GroupedLine(Line(left, word, right, str(len(lines) + 1), word), 1 + leaf // 2, leaf, 0.5))
        groups = [
            Group(1, "finance", 4, ["money", "loan"], [first + 2], "08420278-n", "a financial institution"),
            Group(2, "river", 2, ["fished"], [first + 4], missing_sense=True),
        ]
        tree = Dendrogram([Merge(0, 1, 0.4, 2), Merge(2, 3, 0.9, 3)], 0.65)
        grouped.append(WordGroups(word, groups, tree, [UnusedSynset("00169305-n", "a flight maneuver")]))
    return GroupResult(lines, grouped, lang)


@pytest.fixture
def show(visit, tmp_path):
    def open_page(result=None, **options):
        synclean.write_review_page(result or grouping(), tmp_path / "groups.html", **options)
        return visit(tmp_path / "groups.html")

    return open_page


def groups(page):
    """Each group's label and number of lines."""
    sizes = [int(size.split()[0]) for size in texts(page, ".group-name .faint")]
    return list(zip(texts(page, ".group h2"), sizes, strict=True))


def test_groups_show_their_evidence_and_export_unchanged(show):
    page = show()
    assert groups(page) == [("finance", 4), ("river", 2)]
    assert texts(page, ".line .before")[0] == "a loan from the"
    shown = page.locator("#groups").text_content()
    for text in "money, loan", "a financial institution", "may lack this sense", "a flight maneuver", MARKUP:
        assert text in shown
    assert len({round(mark.bounding_box()["x"]) for mark in page.locator(".line mark").all()}) == 1
    expected = [{name: str(cell) for name, cell in row._asdict().items()} for row in grouping().rows()]
    for row in expected[5::6]:
        row["left"] = "'=SUM(A1) river"
    assert exported_rows(page) == expected


def test_recutting_by_key_and_slider(show):
    page = show()
    cut = page.locator(".tree .cut").bounding_box()["x"]
    press(page, "+")
    assert sorted((label.split(",")[0], size) for label, size in groups(page)) == [
        ("loan", 2),
        ("money", 2),
        ("river", 2),
    ]
    assert page.locator(".tree .cut").bounding_box()["x"] > cut
    page.locator("#cut").fill("1")
    assert [size for _, size in groups(page)] == [6]
    press(page, "ArrowRight")
    assert groups(page) == [("finance", 4), ("river", 2)]


def test_every_cut_is_the_librarys(show):
    draw, nodes, merges = random.Random(1), list(range(30)), []
    while len(nodes) > 1:
        draw.shuffle(nodes)
        merges.append(Merge(nodes.pop(), nodes.pop(), len(merges) // 3 / 10, 0))  # with tied heights
        nodes.append(29 + len(merges))
    lines = [GroupedLine(Line("a", "w", "b", str(leaf), "w"), 1, leaf, 1) for leaf in range(30)]
    page = show(GroupResult(lines, [WordGroups("w", [Group(1, "all", 30, [], [])], Dendrogram(merges, 1))]))
    for count in 2, 7, 30:
        page.locator("#cut").fill(str(count))
        numbers = {}
        assert [numbers.setdefault(row["group"], len(numbers)) for row in exported_rows(page)] == cut_into(
            merges, count
        )


def test_rename_move_merge_undo_and_reload(show):
    page = show()
    press(page, "r")
    answer(page, "money matters")
    press(page, "2 m ArrowDown Enter")
    edited = [("money matters", 2), ("river", 3), ("group 3", 1)]
    assert groups(page) == edited
    press(page, "g Enter")
    assert groups(page) == [("river", 5), ("group 2", 1)]
    press(page, "n")
    assert groups(page) == [("finance", 4), ("river", 2)]
    press(page, "u")
    assert groups(page) == edited
    page.reload()
    assert [(row["label"], row["synset"], row["confidence"]) for row in exported_rows(page)[:4]] == [
        ("group 3", "", ""),
        ("money matters", "08420278-n", "0.5"),
        ("river", "", ""),
        ("money matters", "08420278-n", "0.5"),
    ]


def test_a_moved_line_stays_moved_in_another_cut(show):
    page = show()
    press(page, "2 +")
    assert ("river", 3) in groups(page)
    press(page, "- - +")
    assert groups(page) == [("finance", 3), ("river", 3)]


def test_search_and_more_lines(show):
    page = show(grouping(["bank"], [[(f"line {n}", "") for n in range(300)], *CONTEXTS[1:]]))
    assert page.locator(".line").count() == 10
    press(page, "a")
    assert page.locator(".line").count() == 110
    press(page, "/")
    page.keyboard.type("line 299")
    assert texts(page, ".line .before") == ["line 299"]


def test_it_holds_whole_words_up_to_the_limit(show):
    page = show(max_items=8)
    assert page.locator("#holds").text_content().startswith("Holds 6 of 12 lines, 1 of 2 words")


def test_one_line(show):
    line = GroupedLine(Line("", "w", "", "1", "w"), 1, 0, 1)
    page = show(GroupResult([line], [WordGroups("w", [Group(1, "w", 1, [], [0])], Dendrogram([], 0))]))
    press(page, "+ - g 2 j")
    assert groups(page) == [("w", 1)]


def test_right_to_left_on_a_narrow_screen_in_light_and_dark(show):
    page = show(grouping(["עין"], [[("הוא הביט " * 20, "אחת")]] * 3, "he"))
    page.set_viewport_size({"width": 320, "height": 640})
    before, keyword = (page.locator(part).first.bounding_box()["x"] for part in (".line .before", ".line mark"))
    assert before > keyword
    assert not overflows_sideways(page)
    assert is_readable_in(page, "light")
    assert is_readable_in(page, "dark")


def test_the_commands_page_exports_the_commands_table(visit, tmp_path, example_index, example_server):
    options = "--word", "banque", "--method", "positional", "--groups", 2, "--out"
    run("group", "--corpus", example_index, *options, tmp_path / "local.html", "--out", tmp_path / "groups.csv")
    run("group", "--corpus", "fr", "--server", example_server, *options, tmp_path / "remote.html")
    assert (tmp_path / "local.html").read_bytes() == (tmp_path / "remote.html").read_bytes()
    exported, written = (
        [row | {"confidence": float(row["confidence"])} for row in csv.DictReader(path.read_text("utf-8").splitlines())]
        for path in (export(visit(tmp_path / "remote.html")), tmp_path / "groups.csv")
    )
    assert exported == written != []


def test_a_new_group_is_not_named_after_the_word_itself(show):
    page = show(grouping(contexts=[[("bank to bank money", "")] * 4, [("loan", "")] * 4, [("river", "")] * 12]))
    press(page, "+")
    assert "money, to" in dict(groups(page))
