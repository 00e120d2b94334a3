"""Speed of `synclean group` beside plain ways to do the same. `group_accuracy.py` measures its accuracy.

python benchmarks/group.py [positional] [plain] [neural] [scale]
"""

import random
import re
import sys
import tempfile
import time
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
import simplemma

import synclean
from measure import DATA, SYNCLEAN, run_measured
from synclean.grouping.combined import encoder
from synclean.grouping.combined.evidence import Sources
from synclean.grouping.contexts import read_contexts
from synclean.grouping.evaluation.measures import agreement
from synclean.grouping.positional.method import positional_similarity
from synclean.io.tables.reading import read_table
from synclean.io.tables.writing import write_table

SENSEVAL = DATA / "senses/senseval.tsv.xz"
PLAIN_BATCH = 32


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


class PlainEncoder(encoder.Encoder):
    """The same model and layers as transformers gives them: float32, whole lines, batches in input order."""

    def __init__(self, name: str) -> None:
        from transformers import AutoModel

        super().__init__(name)
        self._whole = AutoModel.from_pretrained(name).eval()
        self.adapter.merge_into(self._whole)

    def encode(self, lines, lang, progress=None):
        import torch

        parts = []
        for first in range(0, len(lines), PLAIN_BATCH):
            batch = lines[first : first + PLAIN_BATCH]
            texts = [" ".join(line[:3]) for line in batch]
            inputs = self._tokeniser(
                texts, padding=True, truncation=True, return_offsets_mapping=True, return_tensors="pt"
            )
            starts, ends = inputs.pop("offset_mapping").unbind(2)
            left = torch.tensor([[len(line.left) + 1] for line in batch])
            is_keyword = (ends > left) & (starts < left + torch.tensor([[len(line.keyword)] for line in batch]))
            shares = torch.stack((is_keyword, (ends > starts) & ~is_keyword), 1).float()
            with torch.inference_mode():
                layers = self._whole(**inputs, output_hidden_states=True).hidden_states[-3:-1]
            states = sum(torch.nn.functional.normalize(layer, dim=2) for layer in layers) / 2
            parts.append((shares / shares.sum(2, keepdim=True).clamp(min=1) @ states).numpy())
        return encoder.Encodings(*np.concatenate(parts).transpose(1, 0, 2))


def neural(lines: list[synclean.Line]) -> None:
    from synclean.grouping.one_word import group_combined
    from synclean.grouping.words import split_by_word
    from synclean.running.progress import no_progress

    gold = read_table(DATA / "senses/senseval.gold.tsv", {"id": (), "sense": ()}, ("id", "sense"))
    sense_of = {row.cells["id"]: row.cells["sense"] for row in gold}
    own = [line for line in lines if line.word == "serve.v"]
    (word,) = split_by_word(own, "")
    speeds = []
    for name, kind in (("synclean", encoder.Encoder), ("plain transformers", PlainEncoder)):
        model = kind(encoder.ENGLISH_MODEL)
        model.encode(own[:8], "en")
        sources = Sources("en", None, model)
        evidence, seconds = timed(lambda sources=sources: next(sources.gather([word], no_progress)))
        groups = group_combined(evidence, sources.profile, synclean.GroupSettings(), no_progress).partition.groups
        ari = agreement(Counter(zip([sense_of[line.id] for line in own], groups[word.distinct], strict=True)))["ari"]
        speeds.append(len(own) / seconds)
        print(f"neural, {len(own)} lines, {name}: {speeds[-1]:.1f} lines a second, ARI {ari:.3f}")
    print(f"neural: {speeds[0] / speeds[1]:.1f}x")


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
