"""What must hold for any wordnet, tried on random ones."""

import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import synclean
from combined_samples import random_world
from synclean import Checker, CheckSettings, Corpus, Knowledge, Wordnet
from synclean.checking.combined.context import Counted
from synclean.checking.combined.measuring import first_features
from synclean.checking.combined.model.error_rate import stated_shift
from synclean.checking.combined.tables import pairs
from synclean.checking.combined.tables.wordnet import WordnetTable
from synclean.corpus import vectors
from synclean.numeric.sparse import Table, strongest
from synclean.running.parallel import Workers
from synclean.text.sounds import likeness, sounds_of

SEEDS = range(3)
SETTINGS = CheckSettings()
matrices = arrays(
    np.float32, st.tuples(st.integers(1, 6), st.integers(1, 6)), elements=st.sampled_from([0, 0, 1, 2, 3])
)


@pytest.fixture(scope="module")
def corpus(example_index):
    return Corpus.open(example_index)


@pytest.fixture(params=SEEDS)
def world(request, corpus):
    return random_world(request.param, vocabulary=corpus.keys.first(150)[1:])


def test_a_served_synset_gets_its_result_in_the_batch(world, corpus, monkeypatch):
    monkeypatch.setattr(pairs, "_LOAD_PER_PART", 200)
    wordnet, *evidence = world
    checker = Checker(*evidence)
    batch = checker.check(wordnet, corpus, SETTINGS)
    alone = [checker.check_synset(synset, corpus, SETTINGS, wordnet=wordnet) for synset in wordnet.synsets]
    assert [each.literals for each in alone] == [each.literals for each in batch.synsets]
    assert len({row.score for row in batch.rows()}) > 100
    part = checker.check(Wordnet(wordnet.synsets[:9], "fr"), corpus, SETTINGS, part_of=wordnet)
    assert [each.literals for each in part.synsets] == [each.literals for each in alone[:9]]


def test_a_better_synset_is_never_a_suspect_and_every_flag_has_a_sign(world, corpus):
    wordnet, *evidence = world
    rows = Checker(*evidence).check(wordnet, corpus, SETTINGS).rows()
    suspects = {(row.synset, row.literal): row for row in rows if row.verdict == "suspect"}
    moves = {(row.better_synset, row.literal) for row in rows if row.better_synset}
    assert moves and not moves & suspects.keys()
    assert "no_sign" not in {row.kind for row in suspects.values()}


def test_the_order_of_the_input_does_not_matter(world, corpus):
    chance = random.Random(0)

    def shuffled(wordnet):
        synsets = [replace(each, literals=each.literals[::-1], senses=each.senses[::-1]) for each in wordnet.synsets]
        return Wordnet(chance.sample(synsets, len(synsets)), wordnet.lang)

    wordnet, source, references = world
    rows = Checker(source, references).check(wordnet, corpus, SETTINGS).rows()
    checker = Checker(shuffled(source), list(map(shuffled, references)))
    assert checker.check(shuffled(wordnet), corpus, SETTINGS).rows() == rows


def table_of(synsets, knowledge):
    return WordnetTable(synsets, knowledge.select(synsets, "fr"))


def test_a_synset_is_no_evidence_for_itself(world):
    """Leaving it out by subtraction gives the features in a wordnet that never had it."""
    wordnet, *evidence = world
    knowledge = Knowledge(*evidence)
    whole = table_of(wordnet.synsets, knowledge)
    for synset in wordnet.synsets[:12]:
        edited = replace(synset, literals=[*synset.literals[1:], "nouveau"])
        without = table_of([each for each in wordnet.synsets if each is not synset], knowledge)
        fast, naive = (first_features(pairs.Pairs(each, [edited]), Counted.of(each)) for each in (whole, without))
        for name in fast.keys() - {"ambiguity.wordnet_size", "ending.share"}:
            np.testing.assert_allclose(fast[name], naive[name], atol=1e-4, err_msg=name)


def test_a_literal_in_thousands_of_synsets_is_compared_with_few():
    synsets = [synclean.Synset(["chose"], f"{number:08d}-n") for number in range(3_000)]
    assert len(Counted.of(table_of(synsets, Knowledge("none", "none"))).wordnet.senses.columns) < 100
    assert synclean.check(synsets).rows()[0].score > 0


@given(matrices, st.data())
def test_cells_agree_with_a_dense_matrix(matrix, data):
    table = Table.of(matrix)
    rows = np.array(data.draw(st.lists(st.integers(0, len(matrix) - 1))), np.int64)
    cells, dense = table.cells(rows), matrix[rows]
    filled = dense.any(axis=1)
    assert (table.at(*np.indices(matrix.shape).reshape(2, -1)) == matrix.ravel()).all()
    assert (cells.sum(cells.values) == dense.sum(axis=1)).all()
    np.testing.assert_array_equal(cells.max(cells.values), np.where(filled, dense.max(axis=1), np.nan))
    assert (np.append(cells.columns, -1)[cells.best(cells.values)] == np.where(filled, dense.argmax(axis=1), -1)).all()


@given(matrices, st.integers(1, 4))
def test_strongest_keeps_each_rows_greatest(matrix, most):
    expected = matrix.copy()
    np.put_along_axis(expected, np.argsort(-matrix, axis=1, kind="stable")[:, most:], 0, axis=1)
    assert (strongest(matrix, most).matrix.toarray() == expected).all()


def test_cognates_are_found_across_scripts():
    one, other = (sounds_of(words) for words in (["физика", "театр", "вода"], ["physique", "teatr", "river"]))
    assert (likeness(one, other) > 0.7).tolist() == [True, True, False]


@pytest.mark.parametrize("share", [0.03, 0.5])
def test_the_share_of_errors_can_be_stated(share):
    chance = np.random.default_rng(0)
    signs = np.where(chance.random(20_000) < share, 1, -1)
    log_odds = 4 * chance.normal(2 * signs) + np.log(0.2 / 0.8)  # calibrated where a fifth is wrong
    scores = 1 / (1 + np.exp(-log_odds - stated_shift(log_odds, share)))
    assert scores.mean() == pytest.approx(share, abs=0.005)


def test_associations_agree_with_counting_by_hand(corpus):
    size = len(vectors.word_vectors(corpus).matrix)
    counts = Counter()
    for start, end in zip(corpus.sentence_starts, corpus.sentence_starts[1:], strict=False):
        lemmas = corpus.type_lemma[corpus.tokens[start:end]].tolist()
        for place, lemma in enumerate(lemmas):
            near = lemmas[max(0, place - 4) : place] + lemmas[place + 1 : place + 5]
            counts.update((lemma, other) for other in near if 0 < lemma < size and 0 < other < size)
    together = np.zeros((size, size))
    together[tuple(np.array(list(counts)).T)] = list(counts.values())
    expected = corpus.lemma_counts[1:size] ** 0.75
    ratios = together[1:, 1:] / together[1:].sum(axis=1, keepdims=True) / (expected / expected.sum())
    found = vectors.associations(corpus, range(1, size)).toarray()
    np.testing.assert_allclose(found[:, 1:], np.log(np.maximum(ratios, 1)), atol=1e-5)


def test_vectors_are_the_same_from_several_processes(corpus, monkeypatch, tmp_path):
    alone = vectors.word_vectors(corpus)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(vectors, "_USES_PER_TASK", 200)
    with Workers(processes=2) as workers:
        assert (vectors.word_vectors(corpus, workers=workers).matrix == alone.matrix).all()
    rive, berge, banque = alone.of(np.array([corpus.keys.number_of(word) for word in ("rive", "berge", "banque")]))
    assert rive @ berge > rive @ banque + 0.1
