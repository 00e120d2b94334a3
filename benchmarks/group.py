"""Speed of `synclean group` beside plain ways to do the same. `training/group` measures its accuracy.

python benchmarks/group.py [positional] [plain] [neural] [scale]
"""

import os
import random
import re
import sys
import tempfile
import time
from functools import cache
from pathlib import Path
from unittest.mock import patch

import numpy as np
import simplemma

import synclean
from measure import DATA, SYNCLEAN, run_measured
from synclean.grouping.combined import encoder
from synclean.grouping.contexts import read_contexts
from synclean.grouping.positional.method import positional_similarity
from synclean.io.tables.writing import write_table

SENSEVAL = DATA / "senses/senseval.tsv.xz"
ENCODED_LINES = 600


def timed(work, repeats=1):
    """The result, and the shortest time."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - started)
    return result, min(times)


def positional(lines: list[synclean.Line]) -> None:
    settings, numbers = synclean.GroupSettings(method="positional"), np.arange(len(lines))
    contexts = read_contexts(lines, "en", 100)
    words = contexts.words.within(settings.window)
    nearest = [{} for _ in lines]
    for line, side, kind, distance in zip(
        *(a.tolist() for a in (words.lines, words.sides, words.types, words.distances)), strict=True
    ):
        nearest[line].setdefault((side, words.lemmas[kind]), distance)

    def double_loop():
        values, ratio = np.zeros((len(lines), len(lines))), settings.ratio
        for one, ours in enumerate(nearest):
            for other, theirs in enumerate(nearest[:one]):
                total = 0.0
                for unit, i in ours.items():
                    if j := theirs.get(unit):
                        total += max(ratio**i * ratio ** abs(i - j), 0.1) + max(ratio**j * ratio ** abs(i - j), 0.1)
                values[one, other] = total / 2
        return values

    plain, plain_seconds = timed(double_loop)
    fast, seconds = timed(lambda: positional_similarity(contexts, settings, "en")(numbers, numbers), 5)
    assert np.allclose(np.tril(fast, -1), plain, atol=1e-8)
    print(
        f"positional, equal values: {seconds:.3f} s; double loop {plain_seconds:.2f} s; {plain_seconds / seconds:.0f}x"
    )


def plain(lines: list[synclean.Line]) -> None:
    from sklearn.cluster import AgglomerativeClustering
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.metrics.pairwise import cosine_distances

    def by_scikit_learn():
        lemma = cache(lambda word: simplemma.lemmatize(word, "en"))
        vectoriser = TfidfVectorizer(analyzer=lambda text: [lemma(word) for word in re.findall(r"\w+", text.lower())])
        distances = cosine_distances(vectoriser.fit_transform([f"{line.left} {line.right}" for line in lines]))
        return AgglomerativeClustering(4, metric="precomputed", linkage="average").fit_predict(distances)

    theirs = timed(by_scikit_learn, 5)[1]
    ours = timed(lambda: synclean.group(lines, lang="en", model="none", one_word=True), 5)[1]
    print(f"plain default, {len(lines):,} lines: {ours:.3f} s; scikit-learn {theirs:.3f} s; {theirs / ours:.2f}x")


PLAIN_TRANSFORMERS = """
import csv, sys, torch
from sklearn.cluster import AgglomerativeClustering
from transformers import AutoModel, AutoTokenizer

tokeniser, model = AutoTokenizer.from_pretrained(sys.argv[1]), AutoModel.from_pretrained(sys.argv[1]).eval()
rows, vectors = list(csv.DictReader(open("lines.tsv", encoding="utf-8"), delimiter="\\t")), []
for first in range(0, len(rows), 32):
    batch = rows[first : first + 32]
    texts = [f"{row['left']} {row['keyword']} {row['right']}" for row in batch]
    inputs = tokeniser(texts, padding=True, truncation=True, return_tensors="pt")
    with torch.inference_mode():
        states = model(**inputs).last_hidden_state
    vectors += [states[at, inputs.char_to_token(at, len(row["left"]) + 1) or 0] for at, row in enumerate(batch)]
AgglomerativeClustering(4, metric="cosine", linkage="average").fit(torch.stack(vectors))
"""
ONLY_AVX2 = {"ATEN_CPU_CAPABILITY": "avx2", "ONEDNN_MAX_CPU_ISA": "AVX2", "MKL_ENABLE_INSTRUCTIONS": "AVX2"}


def neural(lines: list[synclean.Line]) -> None:
    """Whole commands, start-up included. The plain one reads whole lines in float32, in batches of 32."""
    ours = [*SYNCLEAN, "group", "lines.tsv", "--lang", "en", "--out", "groups.tsv"]
    theirs = [sys.executable, "-c", PLAIN_TRANSFORMERS, encoder.ENGLISH_MODEL]
    with tempfile.TemporaryDirectory() as folder:
        write_table(Path(folder, "lines.tsv"), synclean.Line._fields, lines[-ENCODED_LINES:])
        for processor, variables in (("this processor", {}), ("held to AVX2", ONLY_AVX2)):
            with patch.dict(os.environ, variables):
                seconds, plain_seconds = (run_measured(command, cwd=folder).seconds for command in (ours, theirs))
            ratio = plain_seconds / seconds
            print(f"neural, {processor}: {seconds:.1f} s; transformers {plain_seconds:.1f} s; {ratio:.1f}x")


def scale(lines: list[synclean.Line]) -> None:
    draw = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        for count in (25_000, 50_000, 100_000):
            rows = [(draw.choice(lines).left, "word", draw.choice(lines).right) for _ in range(count)]
            write_table(Path(folder, "lines.tsv"), ("left", "keyword", "right"), rows)
            command = [*SYNCLEAN, "group", "lines.tsv", "--lang", "en", "--model", "none", "--out", "groups.tsv"]
            measured = run_measured(command, cwd=folder)
            print(f"{count:,} lines of one word: {measured.seconds:.1f} s, {measured.megabytes:.0f} MB")


if __name__ == "__main__":
    benchmarks = {function.__name__: function for function in (positional, plain, neural, scale)}
    for name in sys.argv[1:] or benchmarks:
        benchmarks[name](synclean.load_concordance(SENSEVAL, "en"))
