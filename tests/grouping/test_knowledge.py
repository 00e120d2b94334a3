"""Grouping with a source and a dictionary, in a language whose wordnet has no glosses."""

import json

import pytest

import synclean
from group_samples import WORDNET, as_table, bank_lines
from support import run, table
from synclean import Line

SOURCE = (
    "# Source\teng\t\t\n"
    "09213565-n\teng:lemma\tbank\n"
    "09213565-n\teng:def\t0\tland beside a river or stream, with mud and reed near the water\n"
    "08420278-n\teng:lemma\tbank\n"
    "08420278-n\teng:def\t0\ta firm where a customer has an account, a loan, a deposit or credit\n"
    "09892831-n\teng:lemma\tlawyer\n"
    "09892831-n\teng:def\t0\ta professional who pleads a client's case in a court of law\n"
    "07764847-n\teng:lemma\tavocado\n"
    "07764847-n\teng:def\t0\ta pear-shaped tropical fruit with green skin and rich yellowish pulp\n"
)
MONEY, RIVER, LAWYER, FRUIT = "08420278-n", "09213565-n", "09892831-n", "07764847-n"
WIKTIONARY = f"# Wiktionary\tfra\t\t\n{LAWYER}\tfra:lemma\tavocat\n{FRUIT}\tfra:lemma\tavocat\n"
AT_COURT = [
    Line("Son", "avocat", "a plaidé devant le tribunal."),
    Line("L'accusé refuse de parler sans son", "avocat", "."),
    Line("Le juge donne la parole à l'", "avocat", "de la défense."),
    Line("Elle a engagé un", "avocat", "pour son divorce."),
    Line("Mon", "avocat", "me conseille de faire appel du jugement."),
]


def links(result):
    return [(group.synset, group.missing_sense) for group in result.words[0].groups]


def test_the_source_gives_senses_when_no_wordnet_is_named(write):
    result = synclean.group(bank_lines(money=25, river=15), lang="en", model="none", source=write("en.tab", SOURCE))
    assert links(result) == [(MONEY, False), (RIVER, False)]
    assert [synset.id for synset in result.words[0].synsets] == [MONEY, RIVER]
    assert "the senses in Source" in result.evidence


def test_a_wordnet_without_glosses_borrows_them_and_learns_what_it_lacks(write):
    own = write("own.tab", f"# Own\teng\t\t\n{MONEY}\teng:lemma\tbank\n")
    result = synclean.group(bank_lines(money=25, river=15), model="none", wordnet=own, source=write("en.tab", SOURCE))
    assert links(result) == [(MONEY, False), ("", True)]
    assert result.words[0].groups[0].gloss.startswith("a firm")
    assert "missing sense: bank 2" in " ".join(result.remarks)


def test_nothing_is_said_of_synsets_that_nothing_describes(write):
    bare = "".join(row for row in WORDNET.splitlines(keepends=True) if ":def" not in row)
    result = synclean.group(bank_lines(money=25, river=15), model="none", wordnet=write("wn.tab", bare))
    assert links(result) == [("", False), ("", False)] and not result.words[0].unused_synsets


def test_the_encoder_reads_english_glosses_for_french_lines(write):
    pytest.importorskip("transformers", reason="the neural extra is not installed")
    knowledge = {"lang": "fr", "source": write("en.tab", SOURCE), "references": write("wikt.tab", WIKTIONARY)}
    result = synclean.group(AT_COURT, **knowledge)
    if "without an encoder" in " ".join(result.remarks):
        pytest.skip("the default model cannot be downloaded")
    assert links(result) == [(LAWYER, False)]
    only_fruit = write("own.tab", f"# Own\tfra\t\t\n{FRUIT}\tfra:lemma\tavocat\n")
    assert links(synclean.group(AT_COURT, wordnet=only_fruit, **knowledge)) == [("", True)]


def test_the_command_goes_on_from_its_table_and_drafts_entries(write, tmp_path):
    options = "--lang", "en", "--model", "none", "--source", write("en.tab", SOURCE)
    first = run("group", write("lines.tsv", as_table(bank_lines(money=25, river=15))), *options).stdout
    label = table(first)[0]["label"]
    edited = write("edited.tsv", first.replace(label, "finance"))
    run("group", edited, *options, "--out", tmp_path / "entries.json")
    senses = json.loads((tmp_path / "entries.json").read_bytes())["entries"][0]["senses"]
    assert (senses[0]["label"], senses[0]["synset"], senses[0]["lines"]) == ("finance", MONEY, 25)
    assert synclean.group(edited, lang="en", model="none").words[0].groups[0].label == "finance"
    assert table(run("group", edited, *options, "--afresh").stdout)[0]["label"] == label
