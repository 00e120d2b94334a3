"""A check's page beyond the queue: the overview, bulk decisions, suggestions, and a random sample."""

from collections import Counter
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import synclean
from check_pages import current, judged, literal, page_opener
from pages import export, exported_rows, import_file, press, texts
from synclean import CheckResult, Decision
from synclean.review.check_queue import choose_rows, sample_rows

BOOK, HOUSE, SEAT, LENDER, RUN = "06418901-n", "03544360-n", "02828884-n", "08420278-n", "01926311-v"
RESULT = CheckResult(
    [
        judged(
            BOOK,
            "a reference book",
            ["dictionary"],
            literal("dicionário", 0.05),
            literal("Dicionario", 0.1, kind="agreement", form="accent", suggestion="dicionário"),
            literal("Léxico", 0.2, form="capital", suggestion="léxico"),
        ),
        judged(
            HOUSE,
            "a dwelling",
            ["house"],
            literal("Casa", 0.3, form="capital", suggestion="casa"),
            literal("Lar", 0.25, form="capital", suggestion="lar"),
            literal("Banco", 0.7, kind="other_meaning", form="capital", suggestion="banco"),
        ),
        judged(SEAT, "a long seat", ["bench"], literal("banco", 0.15)),
        judged(
            LENDER, "a financial institution", ["bank"], literal("margem", 0.9, kind="other_sense", suggestion="caixa")
        ),
        judged(
            RUN,
            "move fast",
            ["run"],
            literal("banco", 0.8, kind="some_new_kind"),
            literal("gerir", 0.6, kind="other_sense"),
        ),
    ]
)


@pytest.fixture
def show(visit, tmp_path):
    open_page = page_opener(visit, tmp_path)
    return lambda result=RESULT, **options: open_page(result, **{"lang": "pt", "keys": "", **options})


def counts(page, table):
    return [" ".join(row.split()) for row in page.locator(f"#by-{table} tbody tr").all_inner_texts()]


def test_it_opens_on_the_counts_where_no_key_decides(show):
    page = show(keys="w r a")
    assert counts(page, "kind") == [
        "Another sense of the source word 2 2",
        "Some new kind 1 1",
        "Means something else 1 1",
    ]
    assert counts(page, "form") == ["Needless capital 4 4", "Accent 1 1"]
    assert counts(page, "pos") == ["Nouns 6 6", "Verbs 2 2"]
    assert exported_rows(page) == []


def test_a_page_of_part_of_the_flags_counts_both_and_keeps_room_for_faults_of_form(show):
    page = show(max_items=4)
    assert counts(page, "form") == ["Needless capital 4 2 2", "Accent 1 0 0"]
    press(page, "q")
    assert texts(page, "#queue .literal") == ["margem", "banco", "Casa", "Lar"]
    assert [len(choose_rows(RESULT.rows(), most)) for most in range(1, 13)] == [*range(1, 11), 10, 10]


def test_the_overview_has_no_filter_set_and_back_returns_to_it(show):
    page = show()
    page.click("text=Needless capital >> visible=true")
    press(page, "o")
    expect(page.locator("#form")).to_have_value("any")
    page.go_back()
    expect(page.locator("#form")).to_have_value("capital")
    press(page, "o q")
    assert texts(page, "#queue .literal")[0] == "margem"


def test_one_kind_is_decided_at_once_but_for_its_exceptions_and_undone_at_once(show):
    page = show()
    page.click("text=Needless capital >> visible=true")
    assert texts(page, ".rows .literal") == ["Casa", "Lar", "Léxico", "Banco"]
    press(page, "j j Space")
    page.reload()
    expect(page.locator("#ticked")).to_have_text("2 of 4 ticked")  # `Banco` is suspect for its meaning too.
    page.dblclick("#all-accept")
    assert synclean.read_decisions(export(page)) == [
        Decision(HOUSE, "Casa", "right", replace_with="casa"),
        Decision(BOOK, "Léxico", "right", replace_with="léxico"),
    ]
    assert page.text_content("#ticked") == "0 of 4 ticked"
    press(page, "u")
    assert (exported_rows(page), page.text_content("#ticked")) == ([], "2 of 4 ticked")


def test_a_bulk_decision_spares_what_is_decided_and_what_is_not_on_show(show):
    many = CheckResult([judged(f"{n:08d}-n", "", [], literal(f"mot{n}", 1 - n / 10_000)) for n in range(2_010)])
    page = show(many, max_items=3_000, keys="q r l")
    page.click("#all-wrong")
    assert Counter(row["label"] for row in exported_rows(page)) == {"right": 1, "wrong": 1_999}
    page.click("#show-more")
    assert page.text_content("#all-wrong") == "Wrong 10"


def test_a_tick_holds_for_no_conflict_and_for_no_decision_made_since(show, write):
    page = show(keys="l")
    header = "synset,literal,label\n"
    import_file(page, write("a.csv", f"{header}{HOUSE},Lar,right\n{HOUSE},Lar,wrong\n"))
    page.click("#tick-all")
    import_file(page, write("b.csv", f"{header}{HOUSE},Casa,right\n"))
    page.click("#all-wrong")
    assert [row["literal"] for row in exported_rows(page) if row["label"] == "right"] == ["Casa", "Lar"]
    assert page.text_content("#decided") == "9 of 10 decided"


def test_a_words_senses_are_together_even_those_outside_the_queue(show):
    page = show(max_items=2, keys="q")
    page.fill("#search", "banco")
    page.click("text=in the wordnet: 3 senses")
    assert texts(page, ".rows .meaning p:first-child") == ["bench: a long seat", "house: a dwelling", "run: move fast"]
    page.click("#all-wrong")
    assert synclean.read_decisions(export(page)) == [Decision(HOUSE, "Banco", "wrong"), Decision(RUN, "banco", "wrong")]
    page.click(".rows .literal")
    press(page, "r v")
    page.go_back()
    expect(page.locator("#item .decision")).to_have_text("right")


def test_accepted_suggestions_are_applied(show, write, tmp_path):
    page = show(keys="q a")
    page.fill("#search", "Dicionario")
    assert "The synset has that already" in page.text_content(".suggestion")
    page.click("#accept")
    rows = [f"{each.synset.id}\tpor:lemma\t{word}\n" for each in RESULT.synsets for word in each.synset.literals]
    synclean.apply_decisions(write("pt.tab", "".join(rows)), export(page), tmp_path / "new.tab")
    changed = synclean.load_wordnet(tmp_path / "new.tab")
    assert [list(changed.get(each).literals) for each in (LENDER, BOOK)] == [["caixa"], ["dicionário", "Léxico"]]


def test_a_better_word_can_be_added_alone_and_only_once(show):
    page = show(keys="q")
    page.click("#add-suggestion")
    page.click("#add")
    page.fill("#question input", "caixa ")
    press(page, "Enter")
    assert "has that word already" in page.text_content("#status")
    assert current(page) == "margem"
    assert synclean.read_decisions(export(page)) == [Decision(LENDER, "caixa", "add")]


def test_literals_that_their_synset_calls_settled_stay_out(show):
    run = RESULT.synsets[-1]
    page = show(CheckResult([replace(run, synset=replace(run.synset, settled={"banco": "wrong"}))]), keys="q")
    assert texts(page, "#queue .literal") == ["gerir"]


def test_a_sample_is_blind_and_exports_itself_alone(show, write, tmp_path):
    show(keys="q w w w w w w w w w w", title="pt")
    page = show(sample=4, seed=1, title="pt", decisions=[Decision("1-n", "outro", "wrong")])
    drawn = [(row.synset, row.literal) for row in sample_rows(RESULT, 4, 1)]
    assert texts(page, "#queue .literal") == [word for _, word in drawn]
    assert page.text_content("#decided") == "0 of 4 decided"
    hidden = page.evaluate("JSON.stringify([data.items, wordnet.synsets, data.flags])")
    assert not any(telling in hidden for telling in ("suspect", "fits", "why ", "caixa", "capital", "0."))
    assert "left out: 1" in import_file(page, write("d.csv", "synset,literal,label\n2-n,mais,right\n"))
    press(page, "r w r r")
    assert [(row["synset"], row["literal"]) for row in exported_rows(page)] == drawn


def test_every_literal_is_as_likely_in_a_sample_whatever_the_order_of_the_file():
    drawn = Counter(row[:2] for seed in range(1_000) for row in sample_rows(RESULT, 3, seed))
    assert len(drawn) == 10
    assert all(250 < times < 350 for times in drawn.values())
    assert sample_rows(CheckResult(RESULT.synsets[::-1]), 50, 7)[:3] == sample_rows(RESULT, 3, 7)
    with pytest.raises(synclean.InputError, match="at least one"):
        sample_rows(RESULT, 0, 0)
