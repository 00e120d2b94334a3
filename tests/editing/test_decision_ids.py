"""A decision may name a concept in any way, whatever ids the wordnet has."""

import pytest

import synclean
from synclean import Decision, Synset, Wordnet
from synclean.editing.plan import plan_changes

# The bank of a river, and the bank that lends.
NAMES = {
    "3.0": ("09213565-n", "08420278-n"),
    "no zeros": ("9213565-n", "n8420278"),
    "3.1": ("09236472-n", "08437235-n"),
    "oewn": ("oewn-09236472-n", "oewn-08437235-n"),
    "prefixed": ("eng-30-09213565-n", "eng-30-08420278-n"),
    "ili": ("i85041", "i81364"),
    "name": ("bank.n.01", "depository_financial_institution.n.01"),
    "sense key": ("bank%1:17:01::", "bank%1:14:00::"),
}


@pytest.mark.parametrize("own", NAMES)
@pytest.mark.parametrize("written", NAMES)
def test_any_name_finds_the_synset(own, written):
    river, lender = Synset(["Ufer", "Bank"], NAMES[own][0]), Synset(["Kasse"], NAMES[own][1])
    decisions = [Decision(NAMES[written][0], "Bank", "wrong", NAMES[written][1])]
    (change,) = plan_changes(Wordnet([river, lender]), decisions).changes
    assert (change.synset, change.target) == (river, lender)


@pytest.mark.parametrize(
    ("own", "new"),
    [
        ("09213565-n", "08420278-n"),
        ("oewn-09236472-n", "oewn-08437235-n"),
        ("i85041", "i81364"),
        ("bank.n.01", "08420278-n"),
        ("wort-7", None),
    ],
)
def test_a_new_synset_gets_an_id_of_the_wordnets_kind(own, new):
    decisions = [Decision(own, "Bank", "wrong", "i81364"), Decision("eng-30-08420278-n", "Kasse", "add")]
    plan = plan_changes(Wordnet([Synset(["Ufer", "Bank"], own, ili="i85041")]), decisions)
    assert [(synset.id, synset.ili, synset.pos) for synset in plan.created] == ([(new, "i81364", "n")] if new else [])
    assert plan.arrivals() == ({new: ["Bank", "Kasse"]} if new else {})


def test_each_table_has_its_own_version_and_two_names_of_one_pair_conflict(write):
    wordnet = Wordnet([Synset(["Ufer"], "09213565-n"), Synset(["Kasse"], "08420278-n")])
    old = write("old.csv", "synset,pos,literal,label\n9213565,noun,Ufer,right\n8420278,n,Kasse,right\n")
    new = write("new.csv", "synset,literal,label\n09236472-n,Ufer,wrong\n08437235-n,Kasse,right\n")
    with pytest.raises(synclean.InputError) as raised:
        synclean.read_decisions([old, new], wordnet=wordnet)
    assert [[side.synset for side in sides] for sides in raised.value.conflicts] == [["9213565-n", "09236472-n"]]


def test_a_concept_that_two_synsets_claim_names_neither():
    wordnet = Wordnet([Synset(["Ufer"], "a", ili="i85041"), Synset(["Ufer"], "b", ili="i85041")])
    for name in "i85041", "bank.n.01":
        assert plan_changes(wordnet, [Decision(name, "Ufer", "wrong")]).changes == []
