"""From a wordnet to the `Context` in which its pairs are judged."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from synclean.checking.combined.context import Context, Counted
from synclean.checking.combined.findings import Findings
from synclean.checking.combined.measuring import FirstRound, first_round
from synclean.checking.combined.model.weights import Weights
from synclean.checking.combined.tables.counts import PairCounts
from synclean.checking.combined.tables.pairs import Pairs, in_parts
from synclean.checking.combined.tables.usage import Usage
from synclean.checking.combined.tables.wordnet import WordnetTable
from synclean.corpus.corpus import Corpus
from synclean.corpus.vectors import WordVectors
from synclean.knowledge.selection import Selection
from synclean.running.progress import Progress
from synclean.running.threads import in_two_threads, map_in_two_threads
from synclean.wordnet.model import Synset


def prepare(
    synsets: Sequence[Synset], knowledge: Selection, weights: Weights, progress: Progress
) -> tuple[Context, list[FirstRound]]:
    """Run the first round over the whole wordnet, which tells how far each of its pairs can be trusted."""
    wordnet = WordnetTable(synsets, knowledge)
    counted = Counted.of(wordnet)

    def measure(part: slice) -> FirstRound:
        return first_round(Pairs(wordnet, synsets[part], wordnet.nodes[part]), counted, weights.trust)

    rounds = in_two_threads(measure, in_parts(synsets), "Weighing the wordnet's own evidence", progress)
    nodes = np.concatenate([np.zeros(0, np.int64), *(each.pairs.nodes for each in rounds)])
    words = np.concatenate([np.zeros(0, np.int64), *(each.pairs.words for each in rounds)])
    trusted = PairCounts(wordnet, nodes, words, np.concatenate([[], *(each.trust for each in rounds)]))
    return Context(wordnet, weights, counted, trusted), rounds


def with_corpus(context: Context, corpus: Corpus, vectors: WordVectors, findings: Findings | None = None) -> Context:
    usage = Usage(context.wordnet, context.trusted, corpus, vectors, findings or Findings())
    return replace(context, usage=usage, findings=findings, prescored=None)


def first_rounds(context: Context, synsets: Sequence[Synset]) -> list[FirstRound]:
    """The first round of any synsets, such as edited ones."""

    def measure(part: slice) -> FirstRound:
        return first_round(Pairs(context.wordnet, synsets[part]), context.counted, context.weights.trust)

    return list(map_in_two_threads(measure, in_parts(synsets)))
