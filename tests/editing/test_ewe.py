"""Batches for EWE, run through a small model of what its actions do and what its validation requires."""

import re

import pytest
import yaml
from hypothesis import given, settings
from lxml import etree

import synclean
from decision_samples import naively_applied, reviews
from support import run
from synclean import Decision
from wordnet_samples import SAMPLES, WRITERS, sample

BANK, SPRING, GOOD = "petit-09213565-n", "petit-09443453-n", "petit-01123148-a"


class Ewe:
    """Senses are pairs of a synset and a lemma. All relations are derivations, which go both ways."""

    def __init__(self, path):
        self.senses, self.relations = senses_and_relations(path)
        self.synsets = {synset for synset, _ in self.senses}
        self.last = None

    def run(self, actions):
        for action in actions:
            ((name, fields),) = action.items()
            getattr(self, name)(**{key: self.last if value == "last" else value for key, value in fields.items()})

    def add_synset(self, definition, lexfile, pos, lemmas):
        self.last = "new " + re.search(rf"\d{{8}}-{pos}", definition)[0]
        assert lexfile.startswith({"n": "noun", "v": "verb", "a": "adj"}[pos])
        self.synsets.add(self.last)

    def add_entry(self, synset, lemma, pos):
        assert synset in self.synsets
        assert pos == synset[-1]
        self.senses.add((synset, lemma))

    def delete_entry(self, synset, lemma):
        self.senses.remove((synset, lemma))
        self.relations = {ends for ends in self.relations if (synset, lemma) not in ends}

    def move_entry(self, synset, lemma, target_synset):
        self.relations = {
            frozenset((target_synset, lemma) if end == (synset, lemma) else end for end in ends)
            for ends in self.relations
        }
        self.delete_entry(synset, lemma)
        self.add_entry(target_synset, lemma, synset[-1])

    def add_relation(self, source, source_lemma, relation, target, target_lemma):
        ends = frozenset([(source, source_lemma), (target, target_lemma)])
        assert relation == "derivation"
        assert ends <= self.senses
        self.relations.add(ends)


def senses_and_relations(path):
    senses = list(etree.parse(path).iter("Sense"))
    pairs = {sense.get("id"): (sense.get("synset"), sense.getparent()[0].get("writtenForm")) for sense in senses}
    links = {frozenset([pairs[sense.get("id")], pairs[link.get("target")]]) for sense in senses for link in sense}
    return set(pairs.values()), links


@settings(max_examples=100)
@given(review=reviews())
def test_a_batch_does_what_rewriting_the_file_does(tmp_path_factory, review):
    synsets, decisions = review
    path = tmp_path_factory.getbasetemp() / "ewe.xml"
    path.write_text(WRITERS["lmf.xml"](synsets), "utf-8")
    plan = synclean.apply_decisions(path, decisions, batch := path.with_suffix(".yaml"))
    synclean.apply_decisions(path, decisions, rewritten := path.with_name("ewe-new.xml"))
    ewe = Ewe(path)
    ewe.run(yaml.safe_load(batch.read_bytes()))

    def renamed(senses):
        return frozenset((synset.removeprefix("new "), lemma) for synset, lemma in senses)

    expected = naively_applied(synsets, decisions)
    assert renamed(ewe.senses) == {(synset, literal) for synset in expected for literal in expected[synset]}
    relations, kept = senses_and_relations(rewritten)[1], set(map(renamed, ewe.relations))
    assert kept <= relations
    assert len(relations - kept) == sum("can't take the relation" in remark for remark in plan.remarks)


@pytest.fixture
def batch(write, tmp_path):
    def actions(text, *decisions):
        plan = synclean.apply_decisions(write("wordnet", text), decisions, tmp_path / "changes.yaml")
        return yaml.safe_load((tmp_path / "changes.yaml").read_bytes()), plan

    return actions


def test_moves_and_removals(batch):
    decisions = Decision(BANK, "banque", "wrong", "i2"), Decision(SPRING, "ressort", "wrong")
    assert batch(sample("lmf.xml"), *decisions)[0] == [
        {"move_entry": {"synset": "09213565-n", "lemma": "banque", "target_synset": "08420278-n"}},
        {"delete_entry": {"synset": "09443453-n", "lemma": "ressort"}},
    ]


def test_a_correction_in_a_satellite_keeps_the_senses_relations(batch):
    text = sample("lmf.xml").replace('"i1" partOfSpeech="a"', '"i1" partOfSpeech="s"')
    text = text.replace('relType="derivation" target="bon-1"', 'relType="other" dc:type="state" target="bon-1"')
    good, spring = ("01123148-s", "très bon"), ("09443453-n", "ressort")
    actions = batch(text, Decision(GOOD, "bon", "wrong", "", "très_bon"))[0]
    assert actions[:2] == [
        {"add_entry": {"synset": "01123148-s", "lemma": "très bon", "pos": "a"}},
        {"delete_entry": {"synset": "01123148-s", "lemma": "bon"}},
    ]
    relations = [tuple(action["add_relation"].values()) for action in actions[2:]]
    assert relations == [(*good, "derivation", *spring), (*spring, "state", *good)]


def test_a_relation_that_the_new_part_of_speech_cannot_have_is_listed(batch):
    text = sample("lmf.xml").replace('"derivation" target="ressort-1"', '"pertainym" target="ressort-1"')
    actions, plan = batch(text, Decision(GOOD, "bon", "wrong", BANK))
    assert [name for action in actions for name in action] == ["add_entry", "delete_entry", "add_relation"]
    assert plan.remarks == [f"EWE can't take the relation pertainym from 'bon' in {GOOD} to 'ressort' in {SPRING}."]


def test_words_that_look_like_numbers_are_quoted(tmp_path):
    decisions = [Decision("09213565-n", word, "add") for word in ("1e3", "0o7", "y")]
    synclean.apply_decisions(SAMPLES / "small.tab", decisions, tmp_path / "changes.yaml")
    assert re.findall("lemma: (.*)", (tmp_path / "changes.yaml").read_text()) == ['"1e3"', '"0o7"', '"y"']


def test_what_a_batch_cannot_carry_is_listed(write, tmp_path):
    wordnet = write("w.csv", "synset,literal\n00000001-n,a_b\n00000001-n,a b\n00000001-n,c_d\n")
    decisions = write("d.csv", "synset,literal,label,replace_with\n00000001-n,a_b,wrong,\n00000001-n,c_d,wrong,c d\n")
    done = run("apply", wordnet, decisions, "--out", tmp_path / "changes.yaml")
    assert done.stderr.splitlines()[1:] == [
        "Decisions that an EWE batch can't carry (2):",
        "  line 2: 00000001-n a_b: EWE would take it for 'a b'",
        "  line 3: 00000001-n c_d → c d: EWE has this spelling already",
    ]
    assert yaml.safe_load((tmp_path / "changes.yaml").read_bytes()) == []


def test_a_satellite_is_known_even_where_the_file_ends_every_adjective_in_a(batch):
    text = "00003553-a\teng:lemma\temergent\n00003356-a\teng:lemma\tnascent\n"
    actions, _ = batch(text, Decision("00003553-a", "emergent", "wrong", "00003356-a"))
    assert actions == [{"move_entry": {"synset": "00003553-s", "lemma": "emergent", "target_synset": "00003356-a"}}]
