"""The queue of a check's review page, in a real browser."""

import pytest
from playwright.sync_api import expect

import synclean
from check_pages import BANK, GOOD, LENDER, QUEUE, RESULT, current, judged, literal, opened, outcomes, page_opener
from pages import (
    MARKUP,
    answer,
    export,
    exported_rows,
    is_readable_in,
    overflowing_buttons,
    overflows_sideways,
    press,
    texts,
)
from support import EXAMPLES, PLANTED, run
from synclean import CheckResult, Decision
from wordnet_samples import contents


@pytest.fixture
def show(visit, tmp_path):
    return page_opener(visit, tmp_path)


def test_an_item_shows_what_it_takes_to_decide(show, example_index):
    page = show(RESULT, example_index)
    assert texts(page, "#queue .literal") == QUEUE
    assert texts(page, ".reason, .source, .gloss, #item code") == [
        "why banque",
        *(BANK, "bank", "sloping land"),
        *(LENDER, "bank, lender", "a financial institution"),
    ]
    assert texts(page, ".fellows li") == ["rive", "banque", "établissement", "-ment"]
    assert {word.lower().rstrip("s") for word in texts(page, ".lines mark")} == {"banque"}


def test_keys_decide_and_the_export_reads_back(show):
    page = show()
    press(page, "m c")
    answer(page, 'agré"able')
    press(page, "w s r w")
    assert outcomes(page) == ["moved", "corrected", "wrong", "skipped", "right", "wrong"]
    assert page.locator("#decided").text_content() == "5 of 6 decided"
    saved = export(page)
    assert saved.read_bytes().startswith(b"\xef\xbb\xbfsynset,literal,label,move_to,replace_with,by,note\r\n")
    assert b",'-ment," in saved.read_bytes()
    assert synclean.read_decisions(saved) == [
        Decision(BANK, "banque", "wrong", LENDER),
        Decision(GOOD, "agreable", "wrong", "", 'agré"able'),
        Decision(GOOD, "mauvais", "wrong"),
        Decision(BANK, "rive", "right"),
        Decision(LENDER, "-ment", "wrong"),
    ]


def test_undo_goes_back_and_a_cancelled_question_decides_nothing(show):
    page = show()
    press(page, "r w k k w u")
    assert (current(page), outcomes(page)[:2]) == ("banque", ["right", "wrong"])
    press(page, "u c w r Escape m Escape")
    assert (current(page), outcomes(page)[:3]) == ("agreable", ["right", "", ""])
    press(page, "m")
    page.fill("#lookup-search", "00001740-a")  # The wordnet has no literal there yet.
    press(page, "ArrowDown Enter Home Delete")
    assert [(row["literal"], row["move_to"]) for row in exported_rows(page)] == [("agreable", "00001740-a")]


def test_a_held_key_or_a_browser_shortcut_decides_no_more_and_other_alphabets_work(show):
    page = show()
    for _ in range(3):
        page.keyboard.down("w")
    page.keyboard.up("w")
    press(page, "Control+c Alt+r")
    page.dispatch_event("body", "keydown", {"key": "к", "code": "KeyR"})
    assert outcomes(page) == ["wrong", "right", "", "", "", ""]


def test_it_says_when_the_browser_cannot_save(show):
    page = show()
    page.evaluate("""() => {
      for (let size = 2 ** 22; size >= 1; size /= 2) try { localStorage[`full${size}`] = "x".repeat(size); } catch {}
    }""")
    press(page, "w")
    assert page.locator("#unsaved").is_visible()
    assert len(exported_rows(page)) == 1


def test_search_and_filters(show):
    page = show()
    press(page, "/")
    page.keyboard.type("ETABLIS financial")
    assert texts(page, "#queue .literal") == ["établissement"]
    press(page, "Enter w /")
    page.keyboard.type("zzz")
    assert "No literal passes" in page.locator("#item").text_content()
    press(page, "Enter w / Backspace")
    for control, value, expected in [
        ("#pos", "a", ["agreable", "mauvais"]),
        ("#score", "0.8", ["banque", "agreable"]),
        ("#score", "suspect", QUEUE[:3]),
        ("#score", "unknown", ["-ment"]),
        ("#decision", "wrong", ["établissement"]),
        ("#decision", "open", [*QUEUE[:3], *QUEUE[4:]]),
    ]:
        page.select_option(control, value)
        assert texts(page, "#queue .literal") == expected
        page.select_option(control, "any")


def test_earlier_decisions_are_out_of_the_queue_and_in_the_export(show):
    page = show(decisions=[Decision("i85041", "banque", "right")])  # The bank's ILI.
    assert texts(page, "#queue .literal") == QUEUE[1:]
    press(page, "w")
    assert [(row["synset"], row["literal"]) for row in exported_rows(page)] == [(GOOD, "agreable"), (BANK, "banque")]


def test_a_long_queue_draws_few_rows_and_says_how_many_it_holds(show):
    many = CheckResult([judged(f"{n:08d}-n", "", [], literal(f"mot{n}", 1 - n / 10_000)) for n in range(5_000)])
    page = show(many, max_items=4_000)
    assert page.text_content("#holds") == "Holds the worst 4,000 of 5,000 literals · 5,000 suspect in all"
    press(page, "End")
    assert current(page) == "mot3999"
    expect(page.locator("#queue [aria-selected=true]")).to_be_in_viewport()
    assert page.locator("#queue [role=option]").count() < 50


def test_nothing_to_review(show):
    page = show(CheckResult([]))
    press(page, "w j u")
    assert "nothing left to review" in page.locator("#item").text_content()


def test_markup_stays_text(show):
    marked = literal(MARKUP, 0.9, better_synset=f"{MARKUP}2", kind=MARKUP, form=MARKUP, suggestion=f"{MARKUP}3")
    result = CheckResult([judged(MARKUP, MARKUP, [MARKUP], marked, literal("onerror", 0.8))], [MARKUP], [MARKUP])
    page = show(result, synclean.index_sentences([MARKUP], "fr"), title=MARKUP)
    assert texts(page, "h1, #item h2")[:2] == [MARKUP, MARKUP]
    press(page, "w")
    assert "<img src=x onerror=" in page.locator(".lines").text_content()
    for keys in ("Home", "l", "o", "q Shift+M", "Escape"):
        press(page, keys)
        assert page.locator("img").count() == 0
    assert synclean.read_decisions(export(page)) == [Decision(MARKUP, MARKUP, "wrong")]


@pytest.mark.parametrize(
    ("lang", "word", "sentence", "direction"),
    [("ar", "النهر", "NASA صورت النهر من الفضاء.", "rtl"), ("zh", "银行", "他在银行工作。", "ltr")],
)
def test_other_scripts_on_a_narrow_screen(show, lang, word, sentence, direction):
    result = CheckResult(
        [judged(BANK, "x" * 200, [], literal(word, 0.9, suggestion=word * 9), literal(word * 40, 0.1))]
    )
    page = show(result, synclean.index_sentences([sentence], lang), lang=lang)
    page.set_viewport_size({"width": 320, "height": 640})
    line = page.locator(".lines li")
    assert (line.text_content(), line.get_attribute("dir"), line.get_attribute("lang")) == (sentence, direction, lang)
    assert texts(page, ".lines mark") == [word]
    for keys in ("q", "l", "o", "q Shift+M"):
        press(page, keys)
        assert not overflows_sideways(page)
        assert overflowing_buttons(page) == []
        for button in page.locator("footer button:visible").all():
            expect(button).to_be_in_viewport(ratio=1)


def test_readable_in_light_and_dark(show, example_index):
    page = show(RESULT, example_index)
    press(page, "m w r s Home")
    for view in "qlo":
        press(page, view)
        assert is_readable_in(page, "light")
        assert is_readable_in(page, "dark")


def test_from_the_command_to_a_cleaned_wordnet(visit, tmp_path, example_index, example_server):
    wordnet, options = EXAMPLES / "wordnet.tab", ("--method", "cluster", "--page-items", 3, "--out")
    run("check", wordnet, "--corpus", example_index, *options, tmp_path / "local.html")
    run("check", wordnet, "--corpus", "fr", "--server", example_server, *options, tmp_path / "remote.html")
    assert (tmp_path / "local.html").read_bytes() == (tmp_path / "remote.html").read_bytes()
    page = opened(visit(tmp_path / "remote.html"))
    press(page, "q")
    assert set(texts(page, "#queue .literal")) == PLANTED
    assert page.locator(".lines mark").count() > 1

    leaves = page.locator(".tree li")
    colours = [leaf.evaluate("leaf => getComputedStyle(leaf).color") for leaf in leaves.all()]
    assert len(colours) == 4
    assert colours.count(colours[leaves.all_text_contents().index(current(page))]) == 1
    assert page.locator(".tree .cut").bounding_box()["height"] > 100

    press(page, "w w w")
    run("apply", wordnet, export(page), "--out", tmp_path / "clean.tab")
    expected = {
        synset: [each for each in literals if each not in PLANTED] for synset, literals in contents(wordnet).items()
    }
    assert contents(tmp_path / "clean.tab") == expected


def test_a_letter_in_a_filter_reached_by_tab_decides_nothing(show):
    page = show()
    press(page, "/ Tab Tab Tab Tab w")
    assert (page.input_value("#decision"), page.inner_text("#decided")) == ("wrong", "0 of 6 decided")
    press(page, "Home Escape w")
    assert page.inner_text("#decided") == "1 of 6 decided"


def test_several_chosen_files_are_imported_together_or_not_at_all(show, write):
    header = "synset,literal,label,move_to\n"
    good = [
        write("a.csv", f"{header}{BANK},rive,right\n"),
        write("b.csv", f"{header}{GOOD},mauvais,wrong\n{BANK},banque,,{LENDER}\n"),
    ]
    page = show()
    for files, said, decided in [
        ([*good, write("c.csv", f"{header}{BANK},banque,perhaps\n")], "Nothing was imported from c.csv: line 2", 0),
        (good, "Imported 2 decisions. Moves or corrections without a label, from line 3", 2),
    ]:
        with page.expect_file_chooser() as chooser:
            press(page, "i")
        chooser.value.set_files(files)
        expect(page.locator("#status")).to_contain_text(said)
        assert page.text_content("#decided") == f"{decided} of 6 decided"


def test_a_double_click_or_a_space_after_a_click_is_one_decision(show):
    page = show()
    page.dblclick("#wrong")
    page.click("#right")
    press(page, "Space Enter")
    assert outcomes(page) == ["wrong", "right", "", "", "", ""]


def test_an_arrow_after_a_click_on_a_filter_goes_through_the_queue(show):
    page = show()
    page.dispatch_event("#score", "pointerdown")
    page.focus("#score")
    page.select_option("#score", "suspect")
    press(page, "ArrowDown")
    assert (page.input_value("#score"), current(page)) == ("suspect", "agreable")


def test_a_move_looks_its_target_up_and_takes_no_other_text(show):
    page = show()
    press(page, "Shift+M")
    assert page.input_value("#lookup-search") == ""
    assert texts(page, "#lookup [aria-selected=true] code") == [LENDER]
    for typed in ("no such thing", "99999999-n", "sloping"):  # The last is the synset that it is in.
        answer(page, typed)
        assert not any(outcomes(page))
    for typed in ("mauvais", "good", "desirable", "01123148-S", "1123148-a"):
        page.fill("#lookup-search", typed)
        assert texts(page, "#lookup [aria-selected=true] p:first-child") == ["good: having desirable qualities"]
    press(page, "Enter")
    assert synclean.read_decisions(export(page)) == [Decision(BANK, "banque", "wrong", GOOD)]


def test_no_move_is_offered_that_only_deletes(show):
    lender = judged(LENDER, "a financial institution", ["bank"], literal("banque", 0.1))
    page = show(CheckResult([RESULT.synsets[0], lender]))
    assert "It is already in" in page.text_content(".better")
    press(page, "m")
    expect(page.locator("#lookup [aria-disabled]")).to_contain_text("has this word already")
    press(page, "ArrowDown Enter Escape l")
    assert page.locator("#all-move").is_hidden()
    assert exported_rows(page) == []


def test_the_mouse_alone_moves_elsewhere_clears_adds_and_signs(show):
    page = show(keys="")
    page.click("#start")
    page.click("#move-elsewhere")
    page.fill("#lookup-search", "good")
    page.dblclick("#lookup-results li")
    page.click("#wrong")
    page.click("#row-1")
    page.click("#clear")
    assert outcomes(page)[:3] == ["moved", "", ""]
    for control, text in [("#add", "plaisant"), ("#note", "ask Bo"), ("#editor", "Ana")]:
        page.click(control)
        page.fill("#question input", text)
        page.click("#question .primary")
    assert texts(page, ".fellows .added") == ["plaisant"]
    assert [list(row.values()) for row in exported_rows(page)] == [
        [BANK, "banque", "wrong", GOOD, "", "Ana", ""],
        [GOOD, "agreable", "", "", "", "Ana", "ask Bo"],
        [GOOD, "plaisant", "add", "", "", "Ana", ""],
    ]
    page.click(".fellows .added")
    page.click("#clear")
    assert [row["literal"] for row in exported_rows(page)] == ["banque", "agreable"]


def test_the_word_itself_comes_first_and_a_cleared_search_gives_my_place_back(show):
    words = ["consensus", "sensé", "bon sens", "cœur", "côté", "côte", "sens", "œil"]
    synsets = [
        judged(f"{n:08d}-n", "a sense; oeillet", [], literal(word, 0.9 - n / 100)) for n, word in enumerate(words)
    ]
    page = show(CheckResult(synsets))
    press(page, "w j j")
    for typed, first in [("sens", ["sens", "bon sens", "sensé"]), ("oeil", ["œil"]), ("côte", ["côte", "côté"])]:
        page.fill("#search", typed)
        assert texts(page, "#queue .literal")[: len(first)] == first
        assert current(page) == first[0]
    page.fill("#search", "")
    assert current(page) == "cœur"


def test_back_and_forward_keep_my_place_and_my_filters(show):
    page = show()
    page.select_option("#pos", "a")
    press(page, "Escape j")
    page.goto("about:blank")
    page.go_back()
    assert (current(opened(page)), page.input_value("#pos")) == ("mauvais", "a")
    assert texts(page, "#queue .literal") == ["agreable", "mauvais"]
    page.go_back()
    expect(page.locator("#queue .literal")).to_have_text(QUEUE)
    assert page.input_value("#pos") == "any"
    page.go_forward()
    expect(page.locator("#item h2")).to_have_text("mauvais")
