"""The combined method from call to call: it gathers inputs, keeps what is slow to prepare, and runs the pipeline."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from threading import Lock
from typing import NamedTuple
from weakref import WeakKeyDictionary

from threadpoolctl import threadpool_limits

from synclean.checking.combined import remarks
from synclean.checking.combined.context import Context
from synclean.checking.combined.encoder_use import EncoderUse
from synclean.checking.combined.findings import Findings, kept_findings
from synclean.checking.combined.further import prescore, scores_by_key
from synclean.checking.combined.measuring import FirstRound
from synclean.checking.combined.model.weights import Weights
from synclean.checking.combined.pipeline import judge
from synclean.checking.combined.preparing import first_rounds, prepare, with_corpus
from synclean.checking.combined.sampling import shift_for
from synclean.checking.forms.faults import Proofread
from synclean.checking.forms.proofreading import Proofreader
from synclean.checking.results import CheckResult
from synclean.checking.second_opinion.asking import LanguageModel
from synclean.checking.second_opinion.opinion import weigh
from synclean.checking.settings import CheckSettings
from synclean.checking.validation import split_valid
from synclean.corpus.corpus import Corpus
from synclean.corpus.vectors import WordVectors, word_vectors
from synclean.knowledge.knowledge import Knowledge
from synclean.running.progress import Progress
from synclean.wordnet.model import Synset, Wordnet

_MOST_CONTEXTS = 8  # So many are kept of one wordnet, each with its own language and corpus.
_FEWEST_TO_REMEMBER = 2_000  # Fewer synsets are clustered sooner than earlier findings are read.


class Prepared(NamedTuple):
    """What it takes to judge any synset as a part of one wordnet."""

    proofreader: Proofreader
    context: Context  # Its wordnet has the corrected literals, so that twins are no evidence for each other.


class Combined:
    """Checks wordnets, and synsets of served wordnets, by the combined method. Safe to share between threads."""

    def __init__(
        self,
        knowledge: Knowledge,
        weights: Weights,
        encoder_use: EncoderUse,
        model: LanguageModel | None = None,
        remembers: bool = False,
    ) -> None:
        self._remembers = remembers
        self._knowledge, self._weights, self._encoder_use, self._model = knowledge, weights, encoder_use, model
        self._lock = Lock()
        self._word_vectors: dict[str, WordVectors] = {}  # They are memory-mapped.
        self._contexts: WeakKeyDictionary[Wordnet, dict[tuple[str, str], Prepared]] = WeakKeyDictionary()
        self._no_wordnet = Wordnet([])  # A lone synset belongs to this.

    def check(
        self, synsets: Sequence[Synset], lang: str, corpus: Corpus | None, settings: CheckSettings, progress: Progress
    ) -> CheckResult:
        """Judge validated synsets as one wordnet."""
        guessed = "" if lang else self._knowledge.language_of(synsets, progress)
        is_worth_keeping = self._remembers and len(synsets) >= _FEWEST_TO_REMEMBER
        with kept_findings(corpus) if is_worth_keeping and corpus and corpus.folder else nullcontext() as findings:
            prepared, proofread, rounds = self.prepare(synsets, lang or guessed, corpus, progress, findings)
            result = self._judged(prepared.context, proofread, rounds, guessed, settings, progress)
            del prepared, rounds  # Their memory serves for writing the findings.
        return result

    def check_part(
        self,
        synsets: Sequence[Synset],
        wordnet: Wordnet | None,
        lang: str,
        corpus: Corpus | None,
        settings: CheckSettings,
        progress: Progress,
    ) -> CheckResult:
        """Judge each validated synset as if it alone had been edited in the wordnet, or else as a lone one."""
        guessed = "" if lang else self._knowledge.language_of(wordnet.synsets if wordnet else synsets, progress)
        proofreader, context = self.kept_context(wordnet, lang or guessed, corpus, progress)
        proofread = list(map(proofreader.proofread, synsets))
        rounds = first_rounds(context, [each.corrected for each in proofread])
        return self._judged(context, proofread, rounds, guessed, settings, progress)

    def _judged(
        self,
        context: Context,
        proofread: Sequence[Proofread],
        rounds: Sequence[FirstRound],
        guessed: str,
        settings: CheckSettings,
        progress: Progress,
    ) -> CheckResult:
        context, on_encoder = self.with_encoder(context, rounds, settings, progress)
        # The matrices are small, and the library's threads would only spin. Limiting them outlasts judging one synset.
        with threadpool_limits(1) if len(rounds) > 1 else nullcontext():
            judged = judge(context, proofread, rounds, shift_for(context, settings), self._model, settings, progress)
        parts = [first.pairs for first in rounds]
        noticed = remarks.remarks_on(context, parts, guessed, self._knowledge.lacks_defaults)
        evidence = [*remarks.evidence_used(context, parts), *judged.evidence]
        return CheckResult(judged.synsets, evidence, [*judged.remarks, *noticed, *on_encoder])

    def with_encoder(
        self, context: Context, rounds: Sequence[FirstRound], settings: CheckSettings, progress: Progress
    ) -> tuple[Context, list[str]]:
        """The context with the encoder, if that is wanted and can be had, and a remark if it cannot."""
        if not settings.encoder or "encoder" not in self._weights.score.groups:
            return context, []
        vectors, noticed = self._encoder_use.vectors_for([first.pairs for first in rounds], progress)
        return replace(context, text_vectors=vectors) if vectors else context, noticed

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
        proofreader = Proofreader(synsets, selection)
        proofread = proofreader.whole()
        with threadpool_limits(1):
            context, rounds = prepare([each.corrected for each in proofread], selection, self._weights, progress)
            return self._with_corpus(Prepared(proofreader, context), corpus, progress, findings), proofread, rounds

    def kept_context(self, wordnet: Wordnet | None, lang: str, corpus: Corpus | None, progress: Progress) -> Prepared:
        """The context of a served wordnet or of lone synsets, which is kept for as long as the wordnet is."""
        wordnet = wordnet or self._no_wordnet
        lang = wordnet.lang or lang
        if corpus and not corpus.fingerprint:  # These are a request's sentences, of which nothing may be kept.
            return self._with_corpus(self.kept_context(wordnet, lang, None, progress), corpus, progress)
        key = lang, corpus.fingerprint if corpus else ""
        if prepared := self._contexts.get(wordnet, {}).get(key):
            return prepared
        if corpus:
            prepared = self._with_corpus(self.kept_context(wordnet, lang, None, progress), corpus, progress)
        else:
            prepared, _, _ = self.prepare(split_valid(wordnet.synsets)[0], lang, None, progress)
        with self._lock:
            contexts = self._contexts.setdefault(wordnet, {})
            if len(contexts) >= _MOST_CONTEXTS:
                del contexts[next(reversed(contexts))]  # The first ones were prepared for serving, and stay.
            return contexts.setdefault(key, prepared)

    def warm_up(self, wordnet: Wordnet | None, lang: str, corpus: Corpus | None, progress: Progress) -> None:
        """Prepare what is kept for a served wordnet or for lone synsets, and weigh the language model for it."""
        prepared = self.kept_context(wordnet, lang, corpus, progress)
        context, settings = prepared.context, CheckSettings()
        if context.wordnet.concepts.none:  # Tables are built when the first pair needs them.
            scores_by_key(context, 0, settings, [Synset(["warm", "up"], context.wordnet.concepts.ids[0])])
        # The encoder would take minutes over a whole wordnet, so with it each call scores what it needs.
        if wordnet and not self._encoder_use.is_wanted:
            prescored = prescore(context, shift_for(context, settings), progress)
            with self._lock:
                key = wordnet.lang or lang, corpus.fingerprint if corpus else ""
                self._contexts[wordnet][key] = prepared._replace(context=replace(context, prescored=prescored))
        if self._model:
            weigh(self._model, context, progress)

    def _with_corpus(
        self, prepared: Prepared, corpus: Corpus | None, progress: Progress, findings: Findings | None = None
    ) -> Prepared:
        if corpus is None:
            return prepared
        vectors = self._word_vectors.get(corpus.fingerprint) or word_vectors(corpus, progress)
        if corpus.fingerprint:
            self._word_vectors[corpus.fingerprint] = vectors
        progress("Finding the literals in the corpus", 0, 0)
        return prepared._replace(context=with_corpus(prepared.context, corpus, vectors, findings))
