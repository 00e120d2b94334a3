"""Preparing a wordnet's context, and keeping what is slow to prepare from call to call."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from threading import Lock
from typing import NamedTuple
from weakref import WeakKeyDictionary

from threadpoolctl import threadpool_limits

from synclean.checking.combined.context import Context
from synclean.checking.combined.findings import Findings
from synclean.checking.combined.further import scores_by_key
from synclean.checking.combined.measuring import FirstRound
from synclean.checking.combined.model.weights import Weights
from synclean.checking.combined.preparing import prepare, with_corpus
from synclean.checking.combined.prescored import Prescored
from synclean.checking.forms.faults import Proofread
from synclean.checking.forms.proofreading import Proofreader
from synclean.checking.settings import CheckSettings
from synclean.checking.validation import split_valid
from synclean.corpus.corpus import Corpus
from synclean.corpus.vectors import WordVectors, word_vectors
from synclean.knowledge.knowledge import Knowledge
from synclean.numeric.sharing import sharing
from synclean.running.background import in_background
from synclean.running.progress import Progress
from synclean.wordnet.model import Synset, Wordnet

_MOST_CONTEXTS = 8  # So many are kept of one wordnet, each with its own language and corpus.


class Prepared(NamedTuple):
    """What it takes to judge any synset as a part of one wordnet."""

    proofreader: Proofreader
    context: Context  # Its wordnet has the corrected literals, so that twins are no evidence for each other.


class Contexts:
    """Prepares wordnets with one knowledge and one set of weights. Safe to share between threads."""

    def __init__(self, knowledge: Knowledge, weights: Weights) -> None:
        self._knowledge, self._weights = knowledge, weights
        self._lock = Lock()
        self._word_vectors: dict[str, WordVectors] = {}  # They are memory-mapped.
        self._kept: WeakKeyDictionary[Wordnet, dict[tuple[str, str], Prepared]] = WeakKeyDictionary()
        self._no_wordnet = Wordnet([])  # A lone synset belongs to this.

    def prepare(
        self,
        synsets: Sequence[Synset],
        lang: str,
        corpus: Corpus | None,
        progress: Progress,
        findings: Findings | None = None,
    ) -> tuple[Prepared, list[Proofread], list[FirstRound]]:
        """Proofread a wordnet, and run the first round over its corrected literals."""
        selection = self._knowledge.select(synsets, lang, progress)
        progress("Checking the spelling", 0, 0)
        with threadpool_limits(1), in_background(partial(self._keep_vectors, corpus), progress) as await_vectors:
            proofreader = Proofreader(synsets, selection)
            proofread = proofreader.whole()
            context, rounds = prepare([each.corrected for each in proofread], selection, self._weights, progress)
            await_vectors()
            return self._with_corpus(Prepared(proofreader, context), corpus, progress, findings), proofread, rounds

    def kept(self, wordnet: Wordnet | None, lang: str, corpus: Corpus | None, progress: Progress) -> Prepared:
        """The context of a served wordnet or of lone synsets, which is kept for as long as the wordnet is."""
        wordnet = wordnet or self._no_wordnet
        if corpus and not corpus.fingerprint:  # These are a request's sentences, of which nothing may be kept.
            return self._with_corpus(self.kept(wordnet, lang, None, progress), corpus, progress)
        key = _key_of(wordnet, lang, corpus)
        if prepared := self._kept.get(wordnet, {}).get(key):
            return prepared
        # Only those that will stay are shared, so that requests in ever new languages cannot fill the disk.
        with sharing(len(self._kept.get(wordnet, ())) + 1 < _MOST_CONTEXTS):
            if corpus:
                prepared = self._with_corpus(self.kept(wordnet, lang, None, progress), corpus, progress)
            else:
                prepared, _, _ = self.prepare(split_valid(wordnet.synsets)[0], wordnet.lang or lang, None, progress)
            _build_tables(prepared.context)
        with self._lock:
            kept = self._kept.setdefault(wordnet, {})
            if len(kept) >= _MOST_CONTEXTS:
                del kept[next(reversed(kept))]  # The first ones were prepared for serving, and stay.
            return kept.setdefault(key, prepared)

    def add_scores(self, wordnet: Wordnet, lang: str, corpus: Corpus | None, prescored: Prescored) -> None:
        """Give a kept context the scores of its wordnet."""
        with self._lock:
            kept, key = self._kept[wordnet], _key_of(wordnet, lang, corpus)
            if prepared := kept.get(key):
                kept[key] = prepared._replace(context=replace(prepared.context, prescored=prescored))

    def _with_corpus(
        self, prepared: Prepared, corpus: Corpus | None, progress: Progress, findings: Findings | None = None
    ) -> Prepared:
        if corpus is None:
            return prepared
        self._keep_vectors(corpus, progress)
        vectors = self._word_vectors.get(corpus.fingerprint) or word_vectors(corpus, progress)
        progress("Finding the literals in the corpus", 0, 0)
        return prepared._replace(context=with_corpus(prepared.context, corpus, vectors, findings))

    def _keep_vectors(self, corpus: Corpus | None, progress: Progress) -> None:
        """Learn or load an index's word vectors. Those of a request's sentences may not be kept."""
        if corpus and corpus.fingerprint and corpus.fingerprint not in self._word_vectors:
            self._word_vectors[corpus.fingerprint] = word_vectors(corpus, progress)


def _build_tables(context: Context) -> None:
    """A table is built when the first pair needs it, so judging any synset of the source builds them all."""
    scores_by_key(context, 0, CheckSettings(), [Synset(["warm", "up"], context.wordnet.concepts.ids[0])])


def _key_of(wordnet: Wordnet, lang: str, corpus: Corpus | None) -> tuple[str, str]:
    return wordnet.lang or lang, corpus.fingerprint if corpus else ""
