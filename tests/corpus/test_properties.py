"""The index's fast paths against naive versions."""

import json
import re
import tempfile
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import synclean
from synclean.corpus import build, postings, sentence_map
from synclean.corpus.pieces import write_piece
from synclean.corpus.tokenising import tokenise
from synclean.running.parallel import Workers
from synclean.running.progress import no_progress
from synclean.text.tokens import split_tokens

messy_text = st.lists(
    st.sampled_from([*"ab ,.-'’\n\t\xa0«!é\u0301", "l'", "-il", " ", "3", "Ж", "😀", "\0"])
    | st.characters(codec="utf-8")
).map("".join)
words = st.sampled_from(["ka", "lu", "mi", "no", "Ka"])
sentences = st.lists(st.lists(words, min_size=1, max_size=9), min_size=1, max_size=25)


def built(name, content, **options):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        synclean.build_index(Path(folder) / name, Path(folder) / "index", "eu", **options)
        return synclean.open_corpus(Path(folder) / "index")


@given(messy_text, st.sampled_from(["fr", "pt", "en", "sl"]))
def test_bulk_tokenising_equals_the_pattern_on_each_line(text, lang):
    tokens = tokenise(text.encode(), lang)
    bounds = pairwise([*tokens.breaks.tolist(), len(tokens.ids)])
    lines = [re.sub(r"[\x00-\x20]", " ", line) for line in text.split("\n")]
    assert [[tokens.types[i] for i in tokens.ids[a:b]] for a, b in bounds] == [
        split_tokens(f" {line}", lang) for line in lines
    ]


@given(sentences, st.lists(words, min_size=1, max_size=3))
def test_hits_and_frequencies_equal_a_scan(rows, phrase):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(postings, "BAND_POSTINGS", 7)
        corpus = synclean.index_sentences([" ".join(row) for row in rows], "eu")
    folded, wanted = [[word.lower() for word in row] for row in rows], [word.lower() for word in phrase]
    expected = [(n, i) for n, row in enumerate(folded) for i in range(len(row)) if row[i : i + len(wanted)] == wanted]
    hits = corpus.find(" ".join(phrase))
    assert hits.spans()[0].tolist() == [corpus.sentence_starts[n] + i for n, i in expected]
    assert sorted(hits.draw_sentences(100).tolist()) == sorted({n for n, _ in expected})
    few = hits.draw_sentences(3).tolist()
    assert len(set(few)) == len(few) == min(3, len({n for n, _ in expected}))
    in_sentences = Counter(word for row in folded for word in set(row))
    assert {word: corpus.lemma_sentences[corpus.keys.number_of(word)] for word in in_sentences} == in_sentences


@given(st.lists(st.integers(1, 200), min_size=1, max_size=30))
def test_the_sentence_map_equals_a_binary_search(lengths):
    starts = np.cumsum([0, *lengths])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sentence_map, "_ROWS_AT_ONCE", 2)
        rows = np.concatenate([part for _, part in sentence_map.map_rows(starts)])
    positions = np.arange(starts[-1])
    assert (sentence_map.sentences_at(rows, positions) == starts.searchsorted(positions, "right") - 1).all()


WRITERS = {
    "c.conllu": lambda row: "".join(f"{n}\t{word}" + "\t_" * 8 + "\n" for n, word in enumerate(row, 1)) + "\n",
    "c.vert": lambda row: "<s>\n" + "\n".join(row) + "\n</s>\n",
    "c.jsonl": lambda row: json.dumps({"text": " ".join(row)}) + "\n",
    "c.xml": lambda row: "<s>" + "".join(f"<w>{word}</w>" for word in row) + "</s>",
    "c.txt": lambda row: " ".join(row) + "\n",
}


def written(name, rows):
    body = "".join(map(WRITERS[name], rows))
    return f"<TEI><text>{body}</text></TEI>" if name == "c.xml" else body


@given(sentences, st.sampled_from(sorted(WRITERS)))
def test_every_format_gives_its_sentences_back(rows, name):
    corpus = built(name, written(name, rows))
    assert [corpus.text(*pair).split() for pair in pairwise(corpus.sentence_starts.tolist())] == rows


@given(
    sentences, st.sampled_from(sorted(WRITERS)), st.integers(0, 200), st.binary(max_size=4) | messy_text.map(str.encode)
)
def test_a_damaged_file_is_read_or_refused_clearly(rows, name, place, damage):
    data = written(name, rows).encode()
    try:
        assert built(name, data[:place] + damage + data[place + 2 :]).word_count > 0
    except synclean.InputError as error:
        assert name in str(error)


def test_positions_past_32_bits(tmp_path):
    """The first piece claims 2^32 tokens, which the token file holds as a hole."""
    (first,) = write_piece(tmp_path, tokenise(b"ka lu .", "eu"))
    (second,) = write_piece(tmp_path, tokenise(b"mi ka lu\nno ka", "eu"))
    with Workers(processes=1) as workers:
        facts = build._write_arrays([replace(first, tokens=2**32), second], tmp_path, "eu", workers, no_progress, "")
    corpus = synclean.Corpus(facts, {file.stem: np.load(file, mmap_mode="r") for file in tmp_path.glob("*.npy")})
    for file in tmp_path.iterdir():
        file.unlink()
    assert corpus.find("ka").spans()[0].tolist() == [0, 2**32 + 1, 2**32 + 4]
    assert corpus.find("ka lu").spans()[0].tolist() == [0, 2**32 + 1]
    assert sorted(corpus.find("ka").draw_sentences(10).tolist()) == [0, 1, 2]
    assert [line.left for line in corpus.concordance("ka", skip=1)] == ["mi ", "no "]
    assert corpus.tokens_in(np.array([2]))[1].tolist() == [2]
