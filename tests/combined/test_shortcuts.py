"""Whatever is remembered, scored beforehand or done side by side must not change a result."""

import multiprocessing
import random
import threading
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse

import synclean
from combined_samples import random_world
from support import EXAMPLES
from synclean import Checker, CheckSettings, Corpus, InputError, Wordnet
from synclean.checking.combined import clustering, findings, further, method
from synclean.knowledge import building
from synclean.numeric import arrays as array_tools
from synclean.numeric import sparse as sparse_tools
from synclean.numeric.vector_table import VectorTable
from synclean.running import background
from synclean.running.background import in_background
from synclean.text.sounds import sounds_of, stem_codes

SETTINGS = CheckSettings()


@pytest.fixture(scope="module")
def corpus(example_index):
    return Corpus.open(example_index)


@pytest.fixture
def world(corpus):
    return random_world(0, vocabulary=corpus.keys.first(60)[1:])


@pytest.fixture
def clustered(monkeypatch, tmp_path):
    """The synsets that are clustered from now on, with an empty cache that remembers even small wordnets."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(method, "_FEWEST_TO_REMEMBER", 1)
    monkeypatch.setattr(findings, "_WORTH_SAVING", 1)
    seen, cluster = [], clustering.check_all_by_clustering

    def noting(synsets, *others):
        seen.extend(synsets)
        return cluster(synsets, *others)

    monkeypatch.setattr(clustering, "check_all_by_clustering", noting)
    return seen


def test_after_an_edit_only_the_edited_synset_is_clustered(world, corpus, clustered):
    wordnet, *evidence = world
    first = Checker(*evidence).check(wordnet, corpus, SETTINGS)
    assert sum(bool(each.clustering) for each in first.synsets) > 5
    clustered.clear()
    assert Checker(*evidence).check(wordnet, corpus, SETTINGS) == first
    assert not clustered

    changed = replace(wordnet.synsets[0], literals=["banque", "berge", "rive", "rivage"])
    edited = Wordnet([changed, *wordnet.synsets[1:]], "fr")
    again = Checker(*evidence).check(edited, corpus, SETTINGS)
    assert clustered[0] == changed and len(clustered) < 10
    assert again == Checker(*evidence, remember=False).check(edited, corpus, SETTINGS)


@pytest.mark.parametrize(
    "setting",
    [
        {"normalise": False},
        {"max_sentences": 10},
        {"max_features": 3},
        {"weighting": "binary"},
        {"link": "single"},
        {"groups": 1},
        {"seed": 1},
        {"tie_features": 1},
    ],
    ids=str,
)
def test_findings_under_other_settings_are_not_taken(world, corpus, clustered, setting):
    wordnet, *evidence = world
    usual = Checker(*evidence).check(wordnet, corpus, SETTINGS)
    other = Checker(*evidence).check(wordnet, corpus, CheckSettings(**setting))
    assert other == Checker(*evidence, remember=False).check(wordnet, corpus, CheckSettings(**setting))
    assert other != usual


def test_findings_in_a_rebuilt_index_or_a_damaged_file_are_not_taken(world, clustered, tmp_path, write):
    wordnet, *evidence = world

    synclean.build_index(EXAMPLES / "corpus.txt", tmp_path / "index", "fr")
    whole = Checker(*evidence).check(wordnet, Corpus.open(tmp_path / "index"), SETTINGS)
    (file,) = tmp_path.glob("synclean/findings/*/growing/*")
    for damaged in (b"", file.read_bytes()[:200], file.read_bytes().replace(b"\x10", b"\x11")):
        file.write_bytes(damaged)
        assert Checker(*evidence).check(wordnet, Corpus.open(tmp_path / "index"), SETTINGS) == whole

    synclean.build_index(write("other.txt", "La rive et la berge. " * 30), tmp_path / "index", "fr")
    rebuilt = Corpus.open(tmp_path / "index")
    result = Checker(*evidence).check(wordnet, rebuilt, SETTINGS)
    assert result == Checker(*evidence, remember=False).check(wordnet, rebuilt, SETTINGS) != whole


def test_a_checker_that_must_not_remember_writes_no_findings(world, corpus, clustered, tmp_path):
    wordnet, *evidence = world
    Checker(*evidence, remember=False).check(wordnet, corpus, SETTINGS)
    assert clustered and not (tmp_path / "synclean/findings").exists()


@pytest.mark.parametrize("setting", [{}, {"threshold": 0.5}, {"error_rate": 0.6}, {"groups": 1}], ids=str)
def test_scores_from_a_servers_start_equal_those_made_on_demand(world, corpus, monkeypatch, setting):
    wordnet, *evidence = world
    prepared, plain, settings = Checker(*evidence), Checker(*evidence), CheckSettings(**setting)
    prepared.prepare([corpus], [wordnet])
    chance, words = random.Random(0), corpus.keys.first(60)[1:]
    edited = [replace(each, literals=[*each.literals, chance.choice(words)]) for each in wordnet.synsets[:40]]
    expected = [plain.check_synset(each, corpus, settings, wordnet=wordnet) for each in (*wordnet.synsets, *edited)]
    assert sum(bool(each.better_synset) for result in expected for each in result.literals) > 5
    assert [prepared.check_synset(each.synset, corpus, settings, wordnet=wordnet) for each in expected] == expected

    if not setting:
        monkeypatch.setattr(further, "synset_after", None)  # A call that had to score a move would fail.
        assert [prepared.check_synset(each, corpus, settings, wordnet=wordnet) for each in wordnet.synsets]


@pytest.fixture
def side_by_side(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(building, "_BYTES_WORTH_PROCESSES", 0)
    monkeypatch.setattr(building, "core_count", lambda: 2)


def test_knowledge_that_other_processes_read_is_the_same(files, request):
    alone = synclean.check(files.wordnet, **files.keywords)
    request.getfixturevalue("side_by_side")
    assert synclean.check(files.wordnet, **files.keywords) == alone
    assert "references (it, es)" in alone.evidence


def test_another_process_names_the_line_of_a_bad_reference(files, side_by_side):
    with (files.references / "spa.tab").open("a") as file:
        file.write("00000001-n\tlemma\n")
    with pytest.raises(InputError, match=r"spa\.tab, line 8: expected a synset id"):
        synclean.check(files.wordnet, **files.keywords)


def test_a_worker_of_a_users_pool_starts_no_processes():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(building.core_count) == 1


def test_work_in_the_background_reports_in_the_waiting_thread_and_stops_when_unwanted():
    heard, ended = [], threading.Event()

    def endless(progress):
        try:
            while not ended.wait(0.01):
                progress("Working", 1, 2)
        finally:
            ended.set()

    def interrupt(*report):
        heard.append((threading.current_thread(), report))
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), in_background(endless, interrupt) as result:
        result()
    assert ended.is_set() and heard == [(threading.current_thread(), ("Working", 1, 2))]


def test_background_work_that_makes_no_report_is_left_behind(monkeypatch):
    monkeypatch.setattr(background, "_SECONDS_TO_STOP", 0.01)
    lock_is_free, ended = threading.Event(), threading.Event()
    with in_background(lambda _: (lock_is_free.wait(60), ended.set()), print):
        pass
    assert not ended.is_set()
    lock_is_free.set()


@given(arrays(np.float32, (7, 5), elements=st.sampled_from([0, 0, 0, 1, 2])), st.integers(1, 8))
def test_vector_tables_agree_with_dense_products(weights, rows_at_once):
    vectors = np.arange(15, dtype=np.float32).reshape(5, 3)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sparse_tools, "_ROWS_AT_ONCE", rows_at_once)
        once = VectorTable.of_sums(sparse.csr_array(weights), vectors)
        twice = VectorTable.of_sums(sparse.csr_array(weights.T), once)
    assert len(once.matrix) == 1 + weights.any(axis=1).sum()
    assert (once[np.arange(7)] == weights @ vectors).all()
    assert (twice[np.arange(5)] == weights.T @ weights @ vectors).all()
    assert (once.sums(sparse_tools.Table.of(weights.T)) == weights.T @ weights @ vectors).all()


def test_many_values_are_found_where_numpy_finds_them():
    chance = np.random.default_rng(0)
    ordered, wanted = np.sort(chance.integers(0, 900, 500)), chance.integers(-5, 1_000, 5_000)
    assert (array_tools.places_in(ordered, wanted) == ordered.searchsorted(wanted)).all()


@given(st.lists(st.text("abeinkéж ", max_size=9), min_size=1))
def test_stem_codes_spell_the_stems(keys):
    sounds = sounds_of(keys)
    stems = [sound[:6].rstrip(b"aeiou") if len(sound) > 3 else b"" for sound in sounds.tolist()]
    assert [code.to_bytes(8, "little").rstrip(b"\0") for code in stem_codes(sounds).tolist()] == stems
