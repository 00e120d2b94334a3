"""The fitting of `training/group`, on tiny data."""

import random

import pytest

import synclean
from group_samples import WORDNET, bank_lines
from synclean.grouping.combined import profiles
from synclean.grouping.combined.evidence import Sources
from synclean.grouping.linking.senses import Inventory
from synclean.knowledge.knowledge import Knowledge

pytest.importorskip("torch", reason="the training extra is not installed")
from training.group import cases, fit, lessons

SYNSETS = {"money": "00000001-n", "river": "00000002-n"}


def test_fitted_weights_serve_words_that_they_have_not_seen(write, tmp_path):
    inventory = Inventory("en", synclean.load_wordnet(write("wn.tab", WORDNET)), Knowledge("none", "none"))
    found = []
    for seed in range(12):
        lines = [line._replace(word="bank") for line in bank_lines(seed, money=20, river=12 * (seed % 2))]
        tagged = cases.Tagged(lines, {line.id: SYNSETS[line.id.partition("-")[0]] for line in lines})
        found += cases.cases_of("semcor", tagged, Sources("en", inventory=inventory))
    setup = fit.Setup(profiles.LINES, {"semcor": 1})
    measured = fit.cross_validate(found, setup, [seed // 6 for seed in range(12)])
    assert measured["semcor, bcubed_f"] > 0.95 and measured["semcor, bcubed_f without a dictionary"] > 0.95
    assert measured["semcor, links to the group's commonest sense"] == 1

    fitted = fit.fit(found, setup)
    fit.save("lines", fitted, tmp_path / "weights.json")
    assert profiles.read_fitted(tmp_path / "weights.json") == {"lines": fitted}


def test_lessons_leave_out_scored_words_and_translate_the_others(write):
    source = synclean.load_wordnet(write("wn.tab", WORDNET + "00000004-n\teng:lemma\tmud\n"))
    german = synclean.load_wordnet(write("de.tab", "# de\tdeu\t\t\n00000002-n\tdeu:lemma\tUfer\n"))
    text = write("text.tsv", "bank%2\tThe\tbank\tis mud .\nmud%1\tThe bank is\tmud\t.\n")
    english, places = lessons.Vocabulary(source, source), {"bank%2": 1, "mud%1": 3}
    (lesson,) = lessons.from_running_text(text, places, english, {"mud.n"}, random.Random(0))
    assert lesson == ("The bank is mud .", [(4, 8, 1, {0, 1, 2}, 1)])
    assert (
        lessons.translated(lesson, [lessons.Vocabulary(german, source)], random.Random(1)).text == "The Ufer is mud ."
    )
