"""The review page of a grouping, in a real browser."""

import csv
import itertools
import random
from dataclasses import replace

import pytest

import synclean
from group_pages import CONTEXTS, click_in_group, grouping, groups, marked, search
from pages import MARKUP, answer, export, exported_rows, is_readable_in, overflows_sideways, press, texts
from support import run
from synclean.concordance.model import Line
from synclean.grouping.results import CandidateSynset, Group, GroupedLine, GroupResult, WordGroups
from synclean.numeric.dendrogram import Dendrogram, Merge, cut_into

FINANCE = "08420278-n"


def balanced(given=4):
    """Eight leaves of two lines each, whose tree halves them again and again at one height."""
    merges = [Merge(node, node + 1, 0.5, 0) for node in range(0, 14, 2)]
    numbers = cut_into(merges, given)
    lines = [
        GroupedLine(Line(f"line {n}", "w", "", str(n), "w"), numbers[n // 2] + 1, n // 2, n / 20) for n in range(16)
    ]
    described = [Group(n + 1, "abcd"[n], 16 // given, [], [], f"0000000{n + 1}-n") for n in range(given)]
    return GroupResult(lines, [WordGroups("w", described, Dendrogram(merges, 0.5))], "en")


def members(page):
    """The exported ids under each label and synset."""
    found = {}
    for row in exported_rows(page):
        found.setdefault((row["label"], row["synset"]), []).append(int(row["id"]))
    return found


@pytest.fixture
def show(visit, tmp_path):
    def open_page(result=None, **options):
        synclean.write_review_page(result or grouping(), tmp_path / "groups.html", **options)
        return visit(tmp_path / "groups.html")

    return open_page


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


def test_recutting_by_key_click_and_slider(show):
    page = show()
    cut = page.locator(".tree .cut").bounding_box()["x"]
    press(page, "+")
    assert groups(page) == [("money", 2), ("loan", 2), ("river", 2)]
    assert page.locator(".tree .cut").bounding_box()["x"] > cut
    page.get_by_label("Fewer groups").dblclick()
    assert [size for _, size in groups(page)] == [6]
    page.get_by_label("More groups").click()
    assert groups(page) == [("finance", 4), ("river", 2)]
    page.locator("#cut").fill("1")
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
    edited = [("money matters", 2), ("river", 3), ("money", 1)]
    assert groups(page) == edited
    press(page, "g Enter")
    assert groups(page) == [("money matters", 5), ("money", 1)]
    press(page, "n")
    assert groups(page) == [("finance", 4), ("river", 2)]
    press(page, "u")
    assert groups(page) == edited
    page.reload()
    assert [(row["label"], row["synset"], row["confidence"]) for row in exported_rows(page)[:4]] == [
        ("money", "", "1"),
        ("money matters", FINANCE, "0.5"),
        ("river", "", "1"),
        ("money matters", FINANCE, "0.5"),
    ]


def test_a_moved_line_stays_moved_in_another_cut(show):
    page = show()
    press(page, "2 +")
    assert ("river", 3) in groups(page)
    press(page, "- - +")
    assert groups(page) == [("finance", 3), ("river", 3)]


def test_work_by_hand_survives_any_recut(show):
    page = show(balanced())
    for number, name in (1, "first"), (2, "second"):
        click_in_group(page, number, "Rename")
        answer(page, name)
    click_in_group(page, 3, "Merge")
    press(page, "Enter")
    by_hand = {("first", "00000001-n"): [0, 1, 2, 3, 8, 9, 10, 11], ("second", "00000002-n"): [4, 5, 6, 7]}
    for keys, count in ("+", 4), ("+ + +", 4), ("- - - -", 3):
        press(page, keys)
        assert len(found := members(page)) == count
        assert found.items() >= by_hand.items()


def test_one_group_is_split_by_itself(show):
    page = show(balanced(2))
    press(page, "r")
    answer(page, "mine")
    press(page, "2 Home s - -")
    assert sorted(members(page).values()) == [[0, 1, 2, 3], [4, 5, 6], [7, *range(8, 16)]]
    assert members(page)["mine", "00000001-n"] == [0, 1, 2, 3]


def test_unmerge_and_reset_after_a_reload(show):
    page = show(balanced())
    start = groups(page)
    press(page, "r")
    answer(page, "mine")
    press(page, "g Enter 2")
    page.reload()
    assert groups(page) == [("mine", 7), ("c", 5), ("d", 4)]
    click_in_group(page, 1, "Unmerge")
    assert groups(page) == (unmerged := [("mine", 3), ("b", 4), ("c", 5), ("d", 4)])
    page.get_by_role("button", name="Reset").click()
    press(page, "Enter")
    assert groups(page) == start
    press(page, "u")
    assert groups(page) == unmerged


def test_an_undo_leaves_the_work_of_another_tab(show):
    one, other = show(balanced()), show(balanced())
    press(one, "2")
    other.get_by_text("5 lines ·").wait_for()
    click_in_group(other, 2, "Rename")
    answer(other, "theirs")
    press(other, "End 3")
    one.get_by_text("3 lines · 19%").nth(1).wait_for()
    press(one, "u")
    assert groups(one) == [("a", 4), ("theirs", 4), ("c", 5), ("d", 3)]


def test_the_mark_stays_on_its_line(show):
    page = show(grouping(["bank"], [[(f"{leaf} {n}", "") for n in range(40)] for leaf in range(3)]))
    press(page, "End")
    line = marked(page)
    for key in "-", "+", "+", "u", "u":
        press(page, key)
        assert marked(page) == line
        assert 0 < page.locator(".line[aria-current]").bounding_box()["y"] < 720
    press(page, "u k")
    line = marked(page)
    press(page, "1")
    assert marked(page) != line
    press(page, "u")
    assert marked(page) == line
    press(page, "1 Home j j")
    line = marked(page)
    press(page, "u")
    assert marked(page) == line


def test_several_lines_move_at_once(show):
    page = show(balanced())
    press(page, "Shift+ArrowDown j x")
    page.get_by_label("Select line 9").click()
    page.locator("#line-4").click(modifiers=["Control"])
    press(page, "4")
    assert members(page)["d", "00000004-n"] == [1, 2, 3, 4, 9, 12, 13, 14, 15]
    press(page, "u Escape")
    search(page, "line 1")
    press(page, "f m End Enter")
    assert [1, *range(10, 16)] in members(page).values()


def test_least_sure_first(show):
    page = show(balanced(1))
    assert texts(page, ".line .before")[:2] == ["line 15", "line 14"]
    press(page, "l")
    assert texts(page, ".line small")[:3] == ["0.00", "0.05", "0.10"]
    press(page, "1")  # which confirms the line where it is
    assert marked(page) == texts(page, ".line .before")[0] == "line 1"


def test_picking_a_synset_and_seeing_kind_and_file(show):
    result = grouping(["bank"])
    (word,) = result.words
    synsets = [CandidateSynset("09213565-n", "sloping land", ["shore"]), CandidateSynset(FINANCE, "an institution")]
    idiom = replace(word.groups[1], kind="idiom", phrase="break the bank")
    result.words = [replace(word, groups=[word.groups[0], idiom], synsets=synsets)]
    result.lines = [line._replace(file="novels/emma.txt") for line in result.lines]
    page = show(result)
    assert "Idiom break the bank" in texts(page, ".group-head p")
    assert texts(page, ".file") == ["From novels/emma.txt"]
    click_in_group(page, 2, "Synset")
    page.get_by_label("09213565-n shore sloping land").check()
    press(page, "Enter -")
    assert "09213565-n shore sloping land" in texts(page, ".group-head p")
    assert not texts(page, ".missing")
    press(page, "Home y")
    page.get_by_label("No synset").check()
    press(page, "Enter")
    assert set(members(page)) == {("finance", ""), ("river", "09213565-n")}


def test_the_dendrogram_has_every_fork_apart_and_follows_moves(show):
    page = show(balanced())
    paths = page.eval_on_selector_all(".tree path:not(.cut)", "paths => paths.map((path) => path.getAttribute('d'))")
    forks = sorted({float(path[1:].split(",")[0]) for path in paths if "V" in path})
    assert len(forks) == 7
    assert min(right - left for left, right in itertools.pairwise(forks)) > 5
    press(page, "3")
    shares = page.locator(".tree li").nth(1).locator(".share").all()
    assert [share.get_attribute("title") for share in shares] == ["1 line in group 1", "1 line in group 3"]


@pytest.mark.parametrize(
    ("query", "found", "hits"),
    [
        ("老中医", "3 of 6 lines", ["老", "中医", "老中医", "老", "中医"]),
        ("DEJA  vu", "1 of 6 lines", ["de\u0301jà vu"]),
        ("l'ami", "1 of 6 lines", ["l’ ami"]),
        ("vu deja", "2 of 6 lines, with the words apart", ["de\u0301jà", "vu", "vu", "déjà"]),
        ("(", "0 of 6 lines", []),
    ],
)
def test_search_counts_and_shows_its_hits(show, query, found, hits):
    contexts = [
        [("一位老", "说"), ("学", "远" * 200 + "老中医")],
        [("著名的 老", ""), ("老的", "")],
        [("de\u0301jà vu", "l’ ami"), ("vu et déjà", "")],
    ]
    page = show(grouping(["中医"], contexts, "zh"))
    search(page, query)
    assert page.locator("#found-text").text_content() == found
    assert sorted(texts(page, ".hit")) == sorted(hits)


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
    press(page, "+ - g s b 2 j l")
    assert groups(page) == [("w", 1)]


def test_right_to_left_on_a_narrow_screen_in_light_and_dark(show):
    page = show(grouping(["عين"], [[("شرب المسافر من " * 20, "الماء")]] * 3, "ar"))
    page.set_viewport_size({"width": 320, "height": 640})
    before, keyword = (page.locator(part).first.bounding_box()["x"] for part in (".line .before", ".line mark"))
    assert before > keyword
    assert texts(page, ".line .after")[0] == "عين الماء"  # without the space, the letters would join
    search(page, "المسافر")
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
