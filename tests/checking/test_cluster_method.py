import math
import random
from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist, squareform

import synclean
from support import EXAMPLES, PLANTED
from synclean.checking.cluster import method as cluster
from synclean.checking.cluster.outliers import find_outliers
from synclean.checking.settings import CHOICES

TAGS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "p": "ADP"}
LITERALS = ["nka", "nlu", "nmi", "nno"]


def check(literals, corpus, **settings):
    return synclean.check_synset(literals, corpus, method="cluster", **settings)


@pytest.fixture(scope="module")
def table_5(shared_data):
    header, *rows = (line.split("\t") for line in (shared_data.parent / "papers/table-5.tsv").read_text().splitlines())
    matrix = np.array([row[1:] for row in rows], float)
    return header[1:], squareform((matrix + matrix.T) / 2).tolist()


def test_table_5_at_the_largest_gap(table_5):
    names, distances = table_5
    clusters = [{names[leaf] for leaf in members} for members in find_outliers(distances, "complete", None).clusters]
    assert clusters[:3] == [{"učitelj", "učiteljica"}, {"profesor", "profesorica"}, {"tovariš", "tovarišica"}]
    assert [len(members) for members in clusters[3:]] == [1] * 5


def test_table_5_in_two(table_5):
    names, distances = table_5
    core, rest = find_outliers(distances, "complete", 2).clusters
    assert (len(core), {names[leaf] for leaf in rest}) == (7, {"veselje", "radost", "sreča", "zadovoljstvo"})


def test_the_papers_second_test_set(slovene_index):
    corpus = synclean.open_corpus(slovene_index)
    literals = ["mož", "fant", "moški", "možak", "deček", "gora", "hrib", "grič", "vzpetina"]
    results = [check(literals, corpus, groups=2, seed=seed) for seed in range(100)]
    assert sum(result.suspects == ["gora", "hrib", "grič"] for result in results) >= 80
    assert len({tuple(result.clustering.distances) for result in results}) == 100
    assert (results[0].literals[-1].verdict, results[0].literals[-1].reason) == ("unknown", "not in the corpus")


@pytest.mark.parametrize(("link", "heights"), [("single", [2, 3, 4, 5]), ("complete", [2, 3, 5, 10])])
def test_the_worked_example_of_lau_and_luk(link, heights):
    distances = [2, 6, 10, 9, 5, 9, 8, 4, 5, 3]
    assert [merge.height for merge in find_outliers(distances, link, None).dendrogram.merges] == heights


@given(st.integers(3, 55), st.sampled_from(CHOICES["link"]), st.integers(0, 99))
def test_trees_are_scipys(leaves, link, seed):
    distances = pdist(np.random.default_rng(seed).random((leaves, 4)), "cityblock")
    assert np.allclose(find_outliers(distances.tolist(), link, None).dendrogram.merges, linkage(distances, link))


def test_tied_heights_still_give_the_groups_asked_for():
    assert len(find_outliers([1, 2, 2, 2, 2, 2], "complete", 3).clusters) == 3


@pytest.fixture(scope="module")
def tagged(tmp_path_factory):
    """Random sentences whose words start with their tag's letter, and their index."""
    draw = random.Random(1)
    vocabulary = [f"{tag}{letter}" for tag in TAGS for letter in "bcdfghjkl"]
    rows = [
        draw.choices(vocabulary + LITERALS, [*range(1, 37), 10, 15, 20, 40], k=draw.randint(1, 12)) for _ in range(400)
    ]
    file = tmp_path_factory.mktemp("tagged") / "c.conllu"
    file.write_text(
        "\n".join("".join(f"{n}\t{w}\t{w}\t{TAGS[w[0]]}" + "\t_" * 6 + "\n" for n, w in enumerate(r, 1)) for r in rows)
    )
    return rows, synclean.open_corpus(file, "eu")


def naive_features(row, literal, context):
    if context == "adjective-before":
        return [one for one, following in pairwise(row) if following == literal and one[0] == "a"]
    if context == "verb-after":
        return [one for before, one in pairwise(row) if before == literal and one[0] == "v"]
    tags = {"all": "nvap", "nouns-verbs": "nv", "nouns": "n", "verbs": "v"}[context]
    return [word for word in row if word[0] in tags and word not in LITERALS]


@pytest.mark.parametrize("context", CHOICES["context"])
@pytest.mark.parametrize("weighting", CHOICES["weighting"])
@pytest.mark.parametrize("normalise", [True, False])
@pytest.mark.parametrize("max_features", [None, 7])
def test_distances_equal_a_naive_version(tagged, context, weighting, normalise, max_features):
    rows, corpus = tagged
    holding = {literal: [n for n, row in enumerate(rows) if literal in row] for literal in LITERALS}
    if normalise:
        size = min(map(len, holding.values()))
        holding = {literal: corpus.find(literal).draw_sentences(500)[:size] for literal in LITERALS}
    counts = [Counter(f for n in holding[lit] for f in naive_features(rows[n], lit, context)) for lit in LITERALS]
    total = sum(counts, Counter())
    features = sorted(total, key=lambda word: (-total[word], corpus.keys.number_of(word)))[:max_features]
    idf = {word: math.log(len(rows) / sum(word in row for row in rows)) for word in features}
    vectors = np.array([[c[f] * idf[f] if weighting == "tfidf" else c[f] > 0 for f in features] for c in counts], float)
    vectors /= vectors.sum(axis=1, keepdims=True)

    settings = {"context": context, "weighting": weighting, "normalise": normalise, "max_features": max_features}
    clustering = check(LITERALS, corpus, **settings).clustering
    assert clustering.distances == pytest.approx(pdist(vectors, "cityblock"))
    assert [clustering.distance(b, a) for a, b in combinations(range(4), 2)] == clustering.distances
    assert clustering.features_by_pos == Counter(TAGS[word[0]] for word in features)


def test_the_example(example_index):
    result = synclean.check(EXAMPLES / "wordnet.tab", example_index, method="cluster")
    rows = result.rows()
    assert {row.literal for row in rows[:3]} == {row.literal for row in rows if row.verdict == "suspect"} == PLANTED
    assert "always splits" in result.remarks[-1]
    core, outlier = result.synsets[1].clustering.clusters
    assert ("fleuve" in core.features, "crédit" in outlier.features) == (True, True)


def test_neither_order_nor_batch_matters(example_index, monkeypatch):
    monkeypatch.setattr(cluster, "_SYNSETS_PER_BATCH", 3)
    corpus, draw = synclean.open_corpus(example_index), random.Random(0)
    pool = ["rive", "Rive", "berge", "banque", "match", "le", "de", "point d'eau", "source", "absent", "héron"]
    synsets = [draw.sample(pool, draw.randint(1, 8)) for _ in range(60)]
    batch = synclean.check(synsets, corpus, method="cluster", max_features=30)
    assert sum(bool(result.clustering) for result in batch.synsets) > 20
    for literals, in_batch in zip(synsets, batch.synsets, strict=True):
        alone = check(literals[::-1], corpus, max_features=30)
        assert (alone.literals[::-1], alone.clustering) == (in_batch.literals, in_batch.clustering)


def test_literals_with_the_same_hits_share_a_leaf(example_index):
    result = check(["rive", "berge", "Banque", "rivage", "banque", "banque"], example_index)
    assert (result.suspects, result.clustering.leaves[0]) == (["Banque", "banque"], ["Banque", "banque"])


def test_of_equal_clusters_the_tighter_is_the_core():
    assert find_outliers([0.9, 1.8, 1.8, 1.8, 1.8, 0.2], "complete", 2).clusters == [[2, 3], [0, 1]]


@pytest.mark.parametrize(
    ("sentences", "reason"),
    [
        (["ka x", "lu y"] * 10 + ["mi z"] * 9, "fewer than three"),
        (["ka ka ka ka x"] * 3 + ["lu y", "mi z"] * 10, "fewer than 10 sentences"),
        (["ka x", "lu y", "mi z"] * 10, "equally far apart"),
        (["ka", "lu y", "mi z"] * 10, "no context word"),
    ],
)
def test_unknown_says_what_is_missing(sentences, reason):
    result = check(["ka", "lu", "mi"], synclean.index_sentences(sentences, "eu"))
    assert {(judged.verdict, judged.score, judged.cluster) for judged in result.literals} == {("unknown", None, None)}
    assert reason in result.literals[0].reason


def test_a_context_that_needs_tags_says_how_to_get_them(example_index):
    with pytest.raises(synclean.InputError, match="CoNLL-U"):
        check(["rive"], example_index, context="nouns")


@pytest.mark.parametrize("setting", [{"groups": 0}, {"link": "ward"}, {"seed": -1}, {"max_features": 0}])
def test_bad_settings(setting, example_index):
    with pytest.raises(synclean.InputError, match=next(iter(setting))):
        check(["rive"], example_index, **setting)
