from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import squareform

import synclean
from group_samples import bank_lines, senses_in_groups
from synclean import GroupSettings, InputError, Line
from synclean.grouping.contexts import read_contexts
from synclean.grouping.positional.method import positional_similarity, positional_tree
from synclean.numeric.clustering import build_tree
from synclean.numeric.dendrogram import cut_into

SIDES = st.lists(st.sampled_from(["ka", "lo", "mi", "nu", "kami", ",", "."]), max_size=16)


def by_the_formula(one, other, ratio):
    """Each line is its two sides, as units outward from the keyword."""
    total = 0
    for ours, theirs in zip(one, other, strict=True):
        for unit in set(ours) & set(theirs):
            i, j = ours.index(unit) + 1, theirs.index(unit) + 1
            total += sum(max(ratio**near * ratio ** abs(i - j), 0.1) for near in (i, j)) / 2
    return total


def similarities(lines, lang="", **settings):
    numbers = np.arange(len(lines))
    chosen = GroupSettings(method="positional", **settings)
    return positional_similarity(read_contexts(lines, lang, 100), chosen, lang)(numbers, numbers)


@given(
    st.lists(st.tuples(SIDES, SIDES), min_size=2, max_size=5),
    st.sampled_from([0.05, 0.5, 0.8, 0.99]),
    st.sampled_from(["words", "characters"]),
    st.sampled_from(["fixed", "sentence"]),
    st.integers(1, 20),
)
def test_similarity_equals_the_formula(sides, ratio, units, context, window):
    def outward(tokens, step):
        tokens = tokens[::step]
        if context == "sentence" and "." in tokens:
            tokens = tokens[: tokens.index(".")]
        words = [token for token in tokens if token.isalpha()]
        found = words if units == "words" else [character for word in words for character in word[::step]]
        return found[:window] if context == "fixed" else found

    lines = [Line(" ".join(left), "x", " ".join(right)) for left, right in sides]
    plain = [(outward(left, -1), outward(right, 1)) for left, right in sides]
    expected = [[by_the_formula(one, other, ratio) for other in plain] for one in plain]
    found = similarities(lines, ratio=ratio, units=units, context=context, window=window)
    assert found == pytest.approx(np.array(expected), abs=1e-8)


def test_many_lines_equal_the_formula():
    lines = bank_lines(money=70, river=70)  # enough for common words to be multiplied densely
    lines = [line._replace(right=f"{line.right} w{number % 60}") for number, line in enumerate(lines)]
    plain = [(line.left.split()[::-1], line.right.split()) for line in lines]
    expected = [by_the_formula(one, other, 0.8) for one, other in combinations(plain, 2)]
    assert squareform(similarities(lines), checks=False) == pytest.approx(expected)


def test_chinese_is_compared_by_characters_and_english_by_lemmas():
    assert similarities([Line("", "重", "要保证"), Line("", "重", "，要点")], "zh")[0, 1] == pytest.approx(0.8)
    assert similarities([Line("", "x", "rivers"), Line("", "x", "a River")], "en")[0, 1] == pytest.approx(0.576)


@pytest.mark.parametrize(("link", "heights"), [("single", [2, 3, 4, 5]), ("complete", [2, 3, 5, 10])])
def test_the_papers_worked_example(link, heights):
    assert [merge.height for merge in build_tree(np.array([2.0, 6, 10, 9, 5, 9, 8, 4, 5, 3]), link)] == heights


@given(st.integers(0, 10_000))
def test_tied_top_merges_go_by_mean_similarity(seed):
    random = np.random.default_rng(seed)
    values = squareform(random.random(45) * (random.random(45) < 0.4))
    merges = positional_tree(values, "complete")
    members = {leaf: [leaf] for leaf in range(10)}
    for node, merge in enumerate(merges, 10):
        means = {pair: values[np.ix_(*map(members.get, pair))].mean() for pair in combinations(sorted(members), 2)}
        if merge.height == 1:
            assert means[tuple(sorted(merge[:2]))] == pytest.approx(max(means.values()))
        members[node] = members.pop(merge.left) + members.pop(merge.right)
        assert merge.size == len(members[node])
    assert len(set(cut_into(merges, 3))) == 3


def positional(lines, corpus=None, **settings):
    return synclean.group(lines, corpus, method="positional", **{"lang": "en"} | settings)


def test_number_of_groups_and_threshold():
    lines = bank_lines(shared=(), money=20, river=15)
    assert senses_in_groups(positional(lines, groups=2)) == [{"money"}, {"river"}]
    counts = [len(positional(lines, threshold=height).words[0].groups) for height in (0, 0.5, 1)]
    assert counts[0] == 35 > counts[1] > counts[2] == 1
    assert len(positional(lines, threshold=0.5, link="single").words[0].groups) < counts[1]
    assert any("--groups" in remark for remark in positional(lines).remarks)


def first_height(lines, corpus=None, **settings):
    return positional(lines, corpus, **settings).words[0].dendrogram.merges[0].height


def test_tags_tell_words_apart_and_drop_function_words():
    lines = [Line("the/DT", "x/NN", "run/NN fast/RB"), Line("the/DT", "x/VB", "run/VB fast/RB")]
    assert first_height(lines) == pytest.approx(1 / (1 + 0.8 + 0.8 + 0.64))
    assert first_height(lines, tags=True) == pytest.approx(1 / (1 + 0.64))


def test_tags_come_from_a_tagged_corpus(write):
    sentences = [
        [("the", "DET"), ("x", "NOUN"), ("run", tag), (last, "ADV")] for tag, last in [("NOUN", "a"), ("VERB", "b")]
    ]
    rows = ("".join(f"{n}\t{w}\t{w}\t{t}\t_\t_\t0\t_\t_\t_\n" for n, (w, t) in enumerate(s, 1)) for s in sentences)
    corpus = write("tagged.conllu", "\n".join(rows) + "\n")
    assert first_height([], corpus, word="x", context="sentence") == pytest.approx(1 / 2.6)
    assert first_height([], corpus, word="x", context="sentence", tags=True) == 1
    untagged = [Line("the", "x", "run a"), Line("the", "x", "run b")]
    assert first_height(untagged, corpus, tags=True) == pytest.approx(1 / 1.8)
    with pytest.raises(InputError, match="no tags; write their words as word/TAG"):
        positional(untagged, tags=True)
