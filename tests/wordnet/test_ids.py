"""Every kind of id gives one key for one concept, and never the key of another."""

import random
import subprocess
import sys

import pytest

from synclean import InputError, Synset, load_wordnet
from synclean.wordnet.id_tables import VERSIONS, ili_numbers, offsets_in_3_0
from synclean.wordnet.ids import (
    concept_key,
    concept_keys,
    concept_names,
    describe_numbering,
    is_known_concept,
    numbering_of,
)
from synclean.wordnet.model import canonical_id, canonical_pos, published_pos

BANK = "09213565-n"
NAMES = {
    BANK: """09213565-n 9213565-n 09213565-N 09213565n n09213565 n9213565 n#09213565 n-09213565 wn:09213565n 109213565
        i85041 ili:i85041 omw-fr-09213565-n eng-30-09213565-n ENG30-9213565-n spa-30-09213565-n oewn-09236472-n
        ewn-09236472-n omw-en31-09236472-n eng-31-09236472-n ENG20-08639924-n bank.n.01 Bank.n.1 bank%1:17:01::
        bank%1:17:01 oewn-bank__1.17.01..""",
    "00001740-v": "1740-v v00001740 200001740 i21778 breathe.v.01 respire.v.03 breathe%2:29:00::",
    "00003553-a": "00003553-s s00003553 i10 emergent.a.02 emergent%5:00:00:nascent:00",
    "00250898-r": "eng-30-00250898-b 'tween.r.01 'tween%4:02:00:: oewn--apos-tween__4.02.00.. ewn--ap-tween__4.02.00..",
}


def synsets(*ids, pos=""):
    return [Synset(["word"], synset_id, pos) for synset_id in ids]


def keys(*ids, pos=""):
    file = synsets(*ids, pos=pos)
    return concept_keys(file, numbering_of(file))


@pytest.mark.parametrize(("key", "name"), [(key, name) for key, names in NAMES.items() for name in names.split()])
def test_each_name_gives_the_offset_and_the_part_of_speech(key, name):
    assert keys(name) == keys(f" {name} ") == [key]
    assert Synset([], name).part_of_speech == key[-1]


def test_the_part_of_speech_or_the_ili_in_another_column():
    assert keys("09213565", "9213565", pos="noun") == [BANK, BANK]
    assert keys("00001740", pos="v") == ["00001740-v"]
    assert keys("09213565") == [""]
    by_ili = Synset([], "fi-7", ili="i85041")
    assert (concept_key(by_ili), by_ili.part_of_speech) == (BANK, "n")


def test_an_ili_implies_the_part_of_speech_of_its_offset():
    offsets = offsets_in_3_0()[1:-1]
    assert [Synset([], f"i{n}").part_of_speech for n in range(1, len(offsets) + 1)] == [each[-1] for each in offsets]


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("size", [3, 500])
def test_bare_offsets_are_recognised_from_the_whole_file(version, size):
    table = ili_numbers(version)
    offsets = random.Random(size).sample(list(table), size)
    assert numbering_of(synsets(*offsets, "99999999-n")) == version
    assert keys(*offsets) == [offsets_in_3_0()[table[offset]] for offset in offsets]


def test_an_offset_that_two_versions_use_follows_its_file():
    old, new = ili_numbers("3.0"), ili_numbers("3.1")
    shared = next(offset for offset in new if old.get(offset, new[offset]) != new[offset])
    assert keys(shared, BANK)[0] == shared
    assert keys(shared, "09236472-n", "08437235-n") == [offsets_in_3_0()[new[shared]], BANK, "08420278-n"]


@pytest.mark.parametrize(
    "ids",
    [
        ["09236472-n"],  # only 3.1 has it, which one offset does not prove
        ["09236472-n", "08639924-n"],  # 3.1 and 2.0
        [f"{number:08d}-n" for number in range(1, 3000)],
        [f"{number}" for number in range(1, 3000)],
        ["ENG15-09213565-n", "ENG171-09213565-n", "oewn-09213565-n"],
        ["bn:09213565n"],
        ["odenet-1740-n", "odenet-1930-n"],
        ["bank.n.99", "bank%1:99:99::", "i999999", "s1740"],
    ],
)
def test_ids_that_cannot_be_placed_match_no_concept(ids):
    assert not any(map(is_known_concept, keys(*ids, pos="n")))


def test_a_projects_own_prefix_counts_only_where_its_numbers_fit():
    assert keys("petit-09213565-n", "petit-08420278-n") == [BANK, "08420278-n"]
    assert keys(BANK, "added-00001740-n") == [BANK, "added-00001740-n"]


def test_private_numbers_still_tie_to_a_source_with_the_same_ids():
    ids = [f"{number:08d}-n" for number in range(1, 2000)]
    source = [Synset([], f"omw-en-{each}", ili=f"i{number}") for number, each in enumerate(ids, 1)]
    numbering = numbering_of(source)
    by_ili, by_id = zip(*(concept_names(synset, numbering) for synset in source), strict=True)
    assert list(by_id) == keys(*ids)
    assert list(by_ili) == keys(*(synset.ili for synset in source))
    assert len({*by_id, *by_ili}) == 2 * len(ids)


def test_concepts_that_3_0_lacks_keep_one_key():
    assert concept_names(Synset([], "oewn-92413447-n", ili="i123456")) == ["i123456", "eng-31-92413447-n"]
    assert keys("oewn-92413447-n", "ewn-92413447-n", "i123456") == [*["eng-31-92413447-n"] * 2, "i123456"]
    assert concept_names(Synset([], "oewn-09236472-n", ili="in")) == [BANK]
    assert keys("", "7", "X-1") == ["", "", "X-1"]


def test_satellite_names_are_read_as_the_files_nltk_counted_them():
    # The sixth adjective sense of "good" is 01586752, and its sixth satellite is 02226162.
    assert keys("good.s.06", "good.s.21")[0] == "01586752-a"
    assert keys("good.s.04") == ["01586752-a"]
    assert keys("good.s.07") == ["good.s.07"]


@pytest.mark.parametrize("numbering", ["3.0", "3.1", ""])
def test_the_bulk_keys_equal_the_single_ones(numbering):
    file = synsets(*" ".join(NAMES.values()).split(), "00000001-n", "abcdefgh-n", "", "12")
    file.append(Synset([], BANK, ili="i1"))
    assert concept_keys(file, numbering) == [concept_key(synset, numbering) for synset in file]


@pytest.mark.parametrize(
    ("ids", "cause"),
    [
        (["", ""], "have no ids"),
        (["1", "2", "3"], "such as 1, are serial numbers"),
        ([f"{number:08d}-n" for number in range(1, 3000)], "are serial numbers"),
        (["09213565", "08420278"], "such as 09213565, have no part of speech"),
        (["09236472-n"], "do not clearly fit WordNet 1.6, 2.0, 2.1, 3.0 or 3.1"),
        (["ENG15-09213565-n"], "are offsets of WordNet 1.5"),
        (["X-1", "X-2"], "are its own"),
        (["rive.n.09"], "name no one sense"),
        (["i200000"], "WordNet 3.0 lacks"),
    ],
)
def test_the_cause_of_ids_that_tie_to_nothing(ids, cause):
    assert cause in describe_numbering(synsets(*ids))


def test_good_ids_need_no_explanation():
    assert describe_numbering(synsets(BANK, "i1", "X-1")) == describe_numbering([]) == ""


def test_two_spellings_in_one_file_are_one_synset(write):
    rows = {"rive": "9213565-n", "berge": BANK, "bord": "n09213565"}
    wordnet = load_wordnet(write("w.tab", "".join(f"{each}\tfra:lemma\t{word}\n" for word, each in rows.items())))
    (synset,) = wordnet.synsets
    assert {literal: synset.id_of(literal) for literal in synset.literals} == rows
    assert wordnet.get("n#9213565") is synset


def test_a_projects_own_ids_stay_apart():
    ids = ["s1001", "a1001", "1-a", "1-s", "x-1740-n", "x-01740-n", "1", "01"]
    assert list(map(canonical_id, ids)) == ids
    assert Synset([], "s1001").part_of_speech == ""


def test_an_unusual_part_of_speech_is_none_of_the_four_and_a_bad_one_is_an_error():
    assert (canonical_pos("i"), canonical_pos("PRON"), published_pos("q"), published_pos("S")) == ("", "", "", "a")
    with pytest.raises(InputError, match="no part of speech"):
        canonical_pos("q")


def test_ids_need_no_numerical_library():
    code = (
        "import sys, synclean.wordnet.ids as ids; print(ids.concept_key(ids.Synset([], 'i1')), 'numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["00001740-a", "False"]
