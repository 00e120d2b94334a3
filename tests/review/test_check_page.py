"""The review page of a check, in a real browser."""

import pytest
from playwright.sync_api import expect

import synclean
from pages import MARKUP, answer, export, exported_rows, is_readable_in, overflows_sideways, press, texts
from support import EXAMPLES, PLANTED, run
from synclean import CheckResult, Decision, Synset, SynsetResult
from synclean.checking.results import LiteralResult
from wordnet_samples import contents

BANK, LENDER, GOOD = "09213565-n", "08420278-n", "01123148-a"


def judged(synset_id, gloss, source_words, scores, better=""):
    literals = []
    for literal, score in scores.items():
        verdict = "unknown" if score is None else "suspect" if score > 0.5 else "fits"
        literals.append(LiteralResult(literal, verdict, score, f"why {literal}", 1, 1, better * (verdict == "suspect")))
    return SynsetResult(Synset(list(scores), synset_id), literals, gloss=gloss, source_words=source_words)


RESULT = CheckResult(
    [
        judged(BANK, "sloping land", ["bank"], {"rive": 0.1, "banque": 0.95}, better=LENDER),
        judged(LENDER, "a financial institution", ["bank", "lender"], {"établissement": 0.2, "-ment": None}),
        judged(GOOD, "having desirable qualities", ["good"], {"agreable": 0.85, "mauvais": 0.6}),
    ]
)
QUEUE = ["banque", "agreable", "mauvais", "établissement", "rive", "-ment"]


@pytest.fixture
def show(visit, tmp_path):
    def open_page(result=RESULT, *corpus, name="review.html", **options):
        synclean.write_review_page(result, tmp_path / name, *corpus, **{"lang": "fr", **options})
        return visit(tmp_path / name)

    return open_page


def current(page):
    return page.locator("#item h2").text_content()


def outcomes(page):
    return texts(page, "#queue .outcome")


def import_file(page, path):
    with page.expect_file_chooser() as chooser:
        press(page, "i")
    chooser.value.set_files(path)
    expect(page.locator("#status")).to_contain_text("mported")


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
    assert saved.read_bytes().startswith(b"\xef\xbb\xbfsynset,literal,label,move_to,replace_with\r\n")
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
    answer(page, "00000001-a")
    press(page, "Home Delete")
    assert [(row["literal"], row["move_to"]) for row in exported_rows(page)] == [("agreable", "00000001-a")]


def test_a_held_key_or_a_browser_shortcut_decides_no_more_and_other_alphabets_work(show):
    page = show()
    for _ in range(3):
        page.keyboard.down("w")
    page.keyboard.up("w")
    press(page, "Control+c Alt+r")
    page.dispatch_event("body", "keydown", {"key": "к", "code": "KeyR"})
    assert outcomes(page) == ["wrong", "right", "", "", "", ""]


def test_decisions_survive_a_reload_and_belong_to_one_report(show):
    page = show()
    press(page, "w s")
    page.reload()
    assert (current(page), outcomes(page)[:2]) == ("mauvais", ["wrong", "skipped"])
    second_tab = show(name="copy.html")
    press(second_tab, "r")
    expect(page.locator("#decided")).to_have_text("2 of 6 decided")
    assert set(outcomes(show(CheckResult(RESULT.synsets[:2])))) == {""}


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


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")])
def test_import_from_a_spreadsheet_keeps_decisions_on_other_literals(show, write, separator, encoding):
    rows = f'Title\r\nLabel,Synset,Literal,Move to\r\nWrong ,{LENDER},"établissement ",\r\n,{BANK},rive,\r\n'
    rows += f"right,{LENDER},'-ment,\r\nwrong,1-n,ailleurs,2-n\r\n"
    page = show()
    import_file(page, write("d.csv", rows.replace(",", separator).encode(encoding)))
    assert outcomes(page) == ["", "", "", "wrong", "", "right"]
    assert [each.literal for each in synclean.read_decisions(export(page))] == ["établissement", "-ment", "ailleurs"]
    press(page, "u")
    assert exported_rows(page) == []


def test_a_bad_import_changes_nothing(show, write):
    page = show()
    import_file(page, write("d.csv", f"synset,literal,label\n{BANK},rive,right\n{BANK},banque,perhaps\n"))
    assert "Nothing was imported from d.csv: row 3" in page.locator("#status").text_content()
    assert set(outcomes(page)) == {""}


def test_earlier_decisions_are_out_of_the_queue_and_in_the_export(show):
    page = show(decisions=[Decision(BANK, "banque", "right")])
    assert texts(page, "#queue .literal") == QUEUE[1:]
    press(page, "w")
    assert [row["literal"] for row in exported_rows(page)] == ["agreable", "banque"]


def test_a_long_queue_draws_few_rows_and_says_how_many_it_holds(show):
    many = CheckResult([judged(f"{n:08d}-n", "", [], {f"mot{n}": 1 - n / 10_000}) for n in range(5_000)])
    page = show(many, max_items=4_000)
    assert "the worst 4,000 of 5,000 literals" in page.locator("#holds").text_content()
    press(page, "End")
    assert current(page) == "mot3999"
    expect(page.locator("#queue [aria-selected=true]")).to_be_in_viewport()
    assert page.locator("#queue [role=option]").count() < 50


def test_nothing_to_review(show):
    page = show(CheckResult([]))
    press(page, "w j u")
    assert "nothing left to review" in page.locator("#item").text_content()


def test_markup_stays_text(show):
    result = CheckResult([judged(MARKUP, MARKUP, [MARKUP], {MARKUP: 0.9, "onerror": 0.8}, MARKUP)], [MARKUP], [MARKUP])
    page = show(result, synclean.index_sentences([MARKUP], "fr"), title=MARKUP)
    assert texts(page, "h1, #item h2")[:2] == [MARKUP, MARKUP]
    press(page, "w")
    assert "<img src=x onerror=" in page.locator(".lines").text_content()
    assert page.locator("img").count() == 0
    assert synclean.read_decisions(export(page)) == [Decision(MARKUP, MARKUP, "wrong")]


@pytest.mark.parametrize(
    ("lang", "word", "sentence", "direction"),
    [("ar", "النهر", "NASA صورت النهر من الفضاء.", "rtl"), ("zh", "银行", "他在银行工作。", "ltr")],
)
def test_other_scripts_on_a_narrow_screen(show, lang, word, sentence, direction):
    result = CheckResult([judged(BANK, "x" * 200, [], {word: 0.9, word * 40: 0.1})])
    page = show(result, synclean.index_sentences([sentence], lang), lang=lang)
    page.set_viewport_size({"width": 320, "height": 640})
    line = page.locator(".lines li")
    assert (line.text_content(), line.get_attribute("dir"), line.get_attribute("lang")) == (sentence, direction, lang)
    assert texts(page, ".lines mark") == [word]
    assert not overflows_sideways(page)
    for button in page.locator("footer button").all():
        expect(button).to_be_in_viewport(ratio=1)


def test_readable_in_light_and_dark(show, example_index):
    page = show(RESULT, example_index)
    press(page, "m w r s Home")
    assert is_readable_in(page, "light")
    assert is_readable_in(page, "dark")


def test_from_the_command_to_a_cleaned_wordnet(visit, tmp_path, example_index, example_server):
    wordnet, options = EXAMPLES / "wordnet.tab", ("--method", "cluster", "--page-items", 3, "--out")
    run("check", wordnet, "--corpus", example_index, *options, tmp_path / "local.html")
    run("check", wordnet, "--corpus", "fr", "--server", example_server, *options, tmp_path / "remote.html")
    assert (tmp_path / "local.html").read_bytes() == (tmp_path / "remote.html").read_bytes()
    page = visit(tmp_path / "remote.html")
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
    press(page, "/ Tab Tab Tab w")
    assert (page.input_value("#decision"), page.inner_text("#decided")) == ("wrong", "0 of 6 decided")
    press(page, "Home Escape w")
    assert page.inner_text("#decided") == "1 of 6 decided"


def test_the_import_reads_a_header_as_apply_does(show, write):
    page = show()
    import_file(page, write("twice.csv", f"synset,literal,label,label\n{BANK},rive,wrong,right\n"))
    assert "more than one column label" in page.inner_text("#status")
    import_file(page, write("d.csv", f"ID,Lemma,Decision,Move to\n{BANK},rive,right,\n{BANK},banque,,{LENDER}\n"))
    expect(page.locator("#status")).to_contain_text("Imported 1 decision. Moves or corrections without a label")


def test_an_imported_decision_on_a_quoted_spelling_spares_the_plain_one(show, write):
    page = show()
    import_file(page, write("d.csv", f"synset,literal,label\n{BANK},“rive”,wrong\n"))
    assert not any(outcomes(page))
