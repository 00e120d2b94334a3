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
from synclean import Checker, CheckSettings, Corpus, Wordnet
from synclean.checking.combined import examination, survey
from synclean.checking.combined.concept_building import build_concepts
from synclean.checking.combined.error_rate import estimated_share, stated_shift
from synclean.checking.combined.pairs import Pairs
from synclean.checking.combined.survey import Survey
from synclean.corpus import vectors
from synclean.numeric.sparse import Table, strongest
from synclean.running.parallel import Workers
from synclean.text.sounds import as_array, likeness, sounds_of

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


@pytest.mark.parametrize("whole_from", [1, 10**6])
def test_a_served_synset_gets_its_result_in_the_batch(world, corpus, monkeypatch, whole_from):
    monkeypatch.setattr(survey, "WHOLE_WORDNET", whole_from)
    monkeypatch.setattr(examination, "_FELLOWS_PER_PART", 100)
    wordnet, *evidence = world
    checker = Checker(*evidence)
    batch = checker.check(wordnet, corpus, SETTINGS)
    alone = [checker.check_synset(synset, corpus, SETTINGS, wordnet=wordnet) for synset in wordnet.synsets]
    assert [each.literals for each in alone] == [each.literals for each in batch.synsets]
    assert len({row.score for row in batch.rows()}) > 100


def test_the_order_of_the_input_does_not_matter(world, corpus):
    chance = random.Random(0)

    def shuffled(wordnet):
        synsets = [replace(each, literals=each.literals[::-1], senses=each.senses[::-1]) for each in wordnet.synsets]
        return Wordnet(chance.sample(synsets, len(synsets)), wordnet.lang)

    wordnet, source, references = world
    rows = Checker(source, references).check(wordnet, corpus, SETTINGS).rows()
    checker = Checker(shuffled(source), list(map(shuffled, references)))
    assert checker.check(shuffled(wordnet), corpus, SETTINGS).rows() == rows


def test_a_synset_is_no_evidence_for_itself(world):
    """Leaving it out by subtraction gives the figures of a survey that never had it."""
    wordnet, *evidence = world
    concepts = build_concepts(*evidence)
    whole = Survey(wordnet.synsets, "fr", concepts)
    for synset in wordnet.synsets[:12]:
        edited = replace(synset, literals=[*synset.literals[1:], "nouveau"])
        without = Survey([each for each in wordnet.synsets if each is not synset], "fr", concepts)
        fast, naive = (examination.first_figures(Pairs(each, [edited])) for each in (whole, without))
        for name in fast.keys() - {"ambiguity.wordnet_size", "ending.share"}:
            np.testing.assert_allclose(fast[name], naive[name], atol=1e-4, err_msg=name)


def test_a_literal_in_thousands_of_synsets_is_compared_with_few():
    synsets = [synclean.Synset(["chose"], f"{number:08d}-n") for number in range(3_000)]
    assert len(Survey(synsets, "fr", build_concepts(None, [])).counted.homes.columns) < 100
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
    one, other = (as_array(sounds_of(words)) for words in (["физика", "театр", "вода"], ["physique", "teatr", "river"]))
    assert (likeness(one, other) > 0.7).tolist() == [True, True, False]


@pytest.mark.parametrize("share", [0.03, 0.5])
def test_the_share_of_errors_is_estimated_or_stated(share):
    chance = np.random.default_rng(0)
    signs = np.where(chance.random(20_000) < share, 1, -1)
    log_odds = 4 * chance.normal(2 * signs) + np.log(0.2 / 0.8)  # calibrated where a fifth is wrong
    assert estimated_share(log_odds, 0.2) == pytest.approx(0.8 * share + 0.2 * 0.2, abs=0.02)
    scores = 1 / (1 + np.exp(-log_odds - stated_shift(log_odds, 0.2, share)))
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
