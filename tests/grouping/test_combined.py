import itertools
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import synclean
from group_samples import WORDNET, bank_lines, senses_in_groups
from synclean import InputError, Line
from synclean.grouping.evaluation.measures import agreement
from synclean.numeric.dendrogram import cut_into

TEXT = st.lists(st.sampled_from(["the", "river", "loan", "", ".", "\n", "\t", "\0", "带", "é"]), max_size=5).map(
    " ".join
)


def group(lines, corpus=None, **options):
    return synclean.group(lines, corpus, **{"lang": "en", "model": "none"} | options)


@pytest.mark.parametrize("seed", range(3))
def test_finds_the_number_of_senses(seed):
    assert senses_in_groups(group(bank_lines(seed, money=25, river=15))) == [{"money"}, {"river"}]
    assert senses_in_groups(group(bank_lines(seed, river=40))) == [{"river"}]


def test_groups_are_described():
    result = group(bank_lines(money=25, river=15))
    money, river = result.words[0].groups
    assert (money.size, river.size) == (25, 15)
    assert {"loan", "credit"} <= set(money.collocates) and {"mud", "water"} <= set(river.collocates)
    assert river.label == ", ".join(river.collocates[:3])
    assert [result.lines[place].group for place in river.typical_lines] == [2] * 5


def test_a_line_of_both_senses_is_the_least_sure():
    mixed = Line("loan water credit", "bank", "mud account fish", "mixed")
    rows = group([*bank_lines(money=25, river=15), mixed]).rows()
    assert min(rows, key=lambda row: row.confidence).id == "mixed"


def test_finer_and_coarser_cuts_nest():
    lines = bank_lines(money=25, river=15)
    cuts = [[row.group for row in group(lines, groups=count).rows()] for count in (1, 2, 5, 17)]
    assert [len(set(cut)) for cut in cuts] == [1, 2, 5, 17]
    for coarse, fine in itertools.pairwise(cuts):
        assert len(set(zip(coarse, fine, strict=True))) == len(set(fine))
    assert [len(group(lines, threshold=height).words[0].groups) for height in (0, 0.5, 1)] == [40, 2, 1]


@pytest.mark.parametrize("method", ["combined", "positional"])
@given(
    st.lists(st.tuples(TEXT, st.sampled_from(["bank", "Banks", "line"]), TEXT), min_size=1, max_size=25),
    st.sampled_from([None, 1, 3, 99]),
    st.sampled_from(["en", "zh", "mt"]),
    st.randoms(),
)
def test_every_line_gets_a_group_whatever_the_order(method, texts, groups, lang, shuffler):
    lines = [Line(*text, id=f"n{number}") for number, text in enumerate(texts)]
    result = group(lines, method=method, groups=groups, lang=lang)
    rows = result.rows()
    assert [row.id for row in rows] == [line.id for line in lines]
    assert all(0 <= row.confidence <= 1 and row.label for row in rows)
    for word in result.words:
        own = [line for line in result.lines if line.line.word == word.word]
        assert Counter(line.group for line in own) == {g.number: g.size for g in word.groups}
        heights = [merge.height for merge in word.dendrogram.merges]
        assert heights == sorted(heights)
        recut = cut_into(word.dendrogram.merges, len(word.groups))
        assert len({(line.group, recut[line.leaf]) for line in own}) == len(word.groups)
    shuffler.shuffle(lines)
    assert sorted(group(lines, method=method, groups=groups, lang=lang).rows()) == sorted(rows)


def test_lines_past_the_sample_join_their_sense():
    result = group(bank_lines(money=2000, river=600))
    assert len(result.words[0].dendrogram.merges) == 999
    assert senses_in_groups(result) == [{"money"}, {"river"}]
    assert any("sample of 1,000" in remark for remark in result.remarks)


@pytest.mark.parametrize("method", ["combined", "positional"])
def test_degenerate_input(method):
    line = Line("by the", "bank", "today")
    assert [row.group for row in group([line], method=method).rows()] == [1]
    same = group([line] * 30, method=method, groups=4)
    assert {row.group for row in same.rows()} == {1} and "fewer than 4 groups" in " ".join(same.remarks)
    assert len(group(bank_lines(money=3), method=method, groups=10).words[0].groups) == 3
    bare = group([*bank_lines(money=20), Line("", "bank", ""), Line("of the", "bank", "to a")], method=method)
    assert all(row.group >= 1 and row.confidence == row.confidence for row in bare.rows())
    with pytest.raises(InputError, match="no lines"):
        group([], method=method)


def test_words_are_split_by_lemma_unless_kept_together():
    lines = [Line("a", "Banks", "b"), Line("c", "line", "d"), Line("e", "bank", "f")]
    split = group(lines)
    assert [row.word for row in split.rows()] == ["bank", "line", "bank"]
    assert [row.id for row in split.rows()] == ["1", "2", "3"]
    assert "--one-word" in " ".join(split.remarks)
    assert {row.word for row in group(lines, one_word=True).rows()} == {"bank"}


def test_the_language_is_guessed_and_named():
    result = group([Line("他把人们", "带", "到了万象更新的田野和山谷")], lang="")
    assert result.lang == "zh" and "--lang" in result.remarks[0]


def test_word_in_a_corpus(write):
    corpus = write("c.txt", "".join(f"{x.left} {x.keyword} {x.right}.\n" for x in bank_lines(money=30)))
    assert len(group([], corpus, word="bank").lines) == 30
    drawn = group([], corpus, word="bank", max_lines=10)
    assert len(drawn.lines) == 10 and "10 of the word's 30 hits" in drawn.remarks[0]
    with pytest.raises(InputError, match="'zebra' does not occur"):
        group([], corpus, word="zebra")
    with pytest.raises(InputError, match="corpus is in 'en'"):
        group(bank_lines(money=3), synclean.open_corpus(corpus, "en"), lang="fr")


def test_a_corpus_joins_lines_that_share_no_word(tmp_path):
    draw = random.Random(0)
    topics = [[f"t{topic}w{word}" for word in range(80)] for topic in range(30)]
    text = "\n".join(" ".join(draw.choices(draw.choice(topics), k=12)) for _ in range(45_000))
    (tmp_path / "corpus.txt").write_text(text)
    lines = [
        Line(" ".join(words[at : at + 2]), "x", " ".join(words[at + 2 : at + 4]), f"{sense}-{at}")
        for sense, words, count in [("a", topics[0], 20), ("b", topics[1], 18)]
        for at in range(0, 4 * count, 4)
    ]
    assert senses_in_groups(group(lines, lang="mt")) == [{"a", "b"}]
    assert senses_in_groups(group(lines, tmp_path / "corpus.txt", lang="mt")) == [{"a"}, {"b"}]


@pytest.mark.parametrize("settings", [{}, {"method": "positional", "groups": 2}])
def test_groups_are_linked_to_synsets(write, settings):
    word = group(bank_lines(money=25, river=15), wordnet=write("wn.tab", WORDNET), **settings).words[0]
    assert [(g.synset, g.missing_sense) for g in word.groups] == [("00000001-n", False), ("00000002-n", False)]
    assert [synset.id for synset in word.unused_synsets] == ["00000003-n"]


def test_a_link_in_doubt_is_left_empty(write):
    rows = [row for row in WORDNET.splitlines(keepends=True) if "00000002" not in row]
    result = group(bank_lines(money=25, river=15), wordnet=write("wn.tab", "".join(rows)))
    assert [(g.synset, g.missing_sense) for g in result.words[0].groups] == [("00000001-n", False), ("", False)]
    assert "missing sense" not in " ".join(result.remarks)


@pytest.mark.parametrize(
    "settings",
    [{"groups": 0}, {"groups": 2, "threshold": 0.5}, {"threshold": float("nan")}, {"ratio": 1}, {"tags": True}],
)
def test_bad_settings(settings):
    with pytest.raises(InputError) as raised:
        group(bank_lines(money=3), **settings)
    assert raised.value.field.removeprefix("settings.") in settings


def test_chinese_is_grouped_far_above_chance(shared_data):
    rows = group(shared_data / "senses/chinese.tsv.xz", lang="zh").rows()
    gold = [row.split("\t") for row in (shared_data / "senses/chinese.gold.tsv").read_text().splitlines()[1:]]
    cells = {}
    for (_, word, sense), row in zip(gold, rows, strict=True):
        cells.setdefault(word, Counter())[sense, row.group] += 1
    assert sum(agreement(own)["ari"] * own.total() for own in cells.values()) / len(rows) > 0.17


def test_each_word_is_drawn_and_its_lines_name_their_files(write, tmp_path):
    write("texts/a.txt", "First line.\n\nThe bank of a.\n")
    write("texts/empty.txt", "\n")
    write("texts/more/a.txt", "Bank of more.\nA river of more")
    write("texts/b.conllu", "".join(f"{n}\t{w}\t{w}\tNOUN" + "\t_" * 6 + "\n" for n, w in [(1, "river"), (2, "bank")]))
    write("texts/z.txt", "river of z")
    result = group([], tmp_path / "texts", word=["river", "zebra", "bank"])
    assert sorted((row.word, row.file) for row in result.rows()) == [
        *[("bank", name) for name in ("a.txt", "b.conllu", "more/a.txt")],
        *[("river", name) for name in ("b.conllu", "more/a.txt", "z.txt")],
    ]
    assert [word.word for word in result.words] == ["river", "bank"]
    assert "do not occur in the corpus: zebra" in " ".join(result.remarks)
    with pytest.raises(InputError, match="only one word"):
        group(bank_lines(money=3), word=["river", "bank"])
