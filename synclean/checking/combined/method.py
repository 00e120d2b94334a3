"""The combined method as a whole: which inputs it uses, what it keeps between calls, and what it tells the user."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Lock
from typing import NamedTuple
from weakref import WeakKeyDictionary

from threadpoolctl import threadpool_limits

from synclean.checking.cluster.method import check_all_by_clustering
from synclean.checking.combined.background import Background, copies_among_references
from synclean.checking.combined.examination import Examiner, FirstRound, in_two_threads, parts_of
from synclean.checking.combined.judge import Judge
from synclean.checking.combined.pairs import Pairs
from synclean.checking.combined.remarks import (
    COPY,
    SOURCE_IN_SAME_LANGUAGE,
    UNTIED_SYNSET,
    evidence_used,
    rate_remark,
    remarks_on,
    weights_remark,
)
from synclean.checking.combined.survey import Survey
from synclean.checking.combined.usage import Usage
from synclean.checking.combined.weights import Weights
from synclean.checking.results import (
    CheckResult,
    LiteralResult,
    SynsetResult,
    corpus_evidence,
    flag_at_most,
    worst_first,
)
from synclean.checking.settings import DEFAULT_THRESHOLD, CheckSettings
from synclean.checking.validation import split_valid
from synclean.corpus.corpus import Corpus
from synclean.corpus.vectors import WordVectors, word_vectors
from synclean.running.progress import Progress
from synclean.text.languages import same_language
from synclean.wordnet.model import Synset, Wordnet

_MOST_STUDIES = 8  # of one wordnet, each with its own language and corpus


class Study(NamedTuple):
    judge: Judge
    evidence: list[str]
    remarks: list[str]


class Combined:
    """Safe to share between threads."""

    def __init__(self, background: Background, weights: Weights) -> None:
        self._background, self._weights = background, weights
        self._lock = Lock()
        self._vectors: dict[str, WordVectors] = {}  # memory-mapped
        self._served: WeakKeyDictionary[Wordnet, dict[tuple[str, str | None], Study]] = WeakKeyDictionary()
        self._nothing = Wordnet([])  # what a lone synset belongs to

    def prepare(self, corpora: Sequence[Corpus], wordnets: Sequence[Wordnet], progress: Progress) -> None:
        self._background.concepts(progress=progress)
        for corpus in corpora:
            self.prepared(None, corpus.lang, corpus, progress)
        for wordnet in wordnets:
            suitable: list[Corpus | None] = [
                corpus for corpus in corpora if not wordnet.lang or same_language(wordnet.lang, corpus.lang)
            ]
            for each in suitable or [None]:
                self.prepared(wordnet, wordnet.lang or (each.lang if each else ""), each, progress)

    def check(
        self, synsets: Sequence[Synset], lang: str, corpus: Corpus | None, settings: CheckSettings, progress: Progress
    ) -> CheckResult:
        """Judge validated synsets together."""
        with threadpool_limits(1):  # the matrices are small, and the library's threads would only spin
            judge, evidence, remarks = self.study(synsets, lang, corpus, progress)
            with ThreadPoolExecutor(1) as thread:
                thread.submit(judge.shift, None)  # is remembered; meanwhile this thread does the clustering
                results = _judged(judge, judge.examiner.first_rounds, settings, progress)
        return CheckResult(results, evidence, [*remarks, *rate_remark(judge, settings)])

    def check_synset(
        self,
        synset: Synset,
        lang: str,
        corpus: Corpus | None,
        settings: CheckSettings,
        wordnet: Wordnet | None,
        progress: Progress,
    ) -> SynsetResult:
        judge, evidence, remarks = self.prepared(wordnet, lang, corpus, progress)
        pairs = Pairs(judge.survey, [synset])
        (result,) = _judged(judge, [judge.examiner.first_round(pairs)], settings, progress)
        result.evidence, result.remarks = evidence, remarks
        if wordnet is None and pairs.concept[0] == pairs.concepts.none:
            result.evidence = corpus_evidence(corpus.word_count) if corpus else ["spelling"]
            result.remarks = [*remarks, *[UNTIED_SYNSET] * (judge.inputs.source or judge.inputs.references)]
        return result

    def prepared(self, wordnet: Wordnet | None, lang: str, corpus: Corpus | None, progress: Progress) -> Study:
        """The study of a wordnet that lone synsets are checked against, kept for as long as the wordnet is."""
        wordnet = wordnet or self._nothing
        lang = wordnet.lang or lang
        key = (lang, corpus.fingerprint if corpus else None)
        if study := self._served.get(wordnet, {}).get(key):
            return study
        with threadpool_limits(1):
            if corpus:
                study = self._with_corpus(self.prepared(wordnet, lang, None, progress).judge.examiner, corpus, progress)
            else:
                study = self.study(split_valid(wordnet.synsets)[0], lang, None, progress)
                study.judge.examiner.first_rounds.clear()
            study.judge.shift(None)
        if corpus and not corpus.fingerprint:  # sentences from a request, of which nothing may be kept
            return study
        with self._lock:
            studies = self._served.setdefault(wordnet, {})
            if len(studies) >= _MOST_STUDIES:
                del studies[next(reversed(studies))]
            return studies.setdefault(key, study)

    def study(self, synsets: Sequence[Synset], lang: str, corpus: Corpus | None, progress: Progress) -> Study:
        concepts = self._background.concepts(progress=progress)
        progress("Surveying the wordnet", 0, 0)
        survey = Survey(synsets, lang, concepts)
        is_source = bool(lang and concepts.source_lang) and same_language(lang, concepts.source_lang)
        copies = copies_among_references(survey, lang)
        left_out = [SOURCE_IN_SAME_LANGUAGE] * is_source
        left_out += [COPY.format(concepts.reference_names[place]) for place in copies]
        if left_out:
            survey = Survey(synsets, lang, self._background.concepts(not is_source, copies, progress))
        survey.remarks = left_out
        return self._with_corpus(Examiner(survey, self._weights, progress), corpus, progress)

    def _with_corpus(self, examiner: Examiner, corpus: Corpus | None, progress: Progress) -> Study:
        usage = None
        if corpus:
            vectors = self._vectors.get(corpus.fingerprint) or word_vectors(corpus, progress)
            if corpus.fingerprint:
                self._vectors[corpus.fingerprint] = vectors
            progress("Finding the literals in the corpus", 0, 0)
            usage = Usage(examiner.survey, examiner.trusted, corpus, vectors)
        judge, survey = Judge(examiner, usage), examiner.survey
        return Study(judge, evidence_used(survey, corpus), [*remarks_on(survey, corpus), *weights_remark(judge)])


def witness(
    synsets: Sequence[Synset], corpus: Corpus | None, settings: CheckSettings, progress: Progress
) -> list[SynsetResult]:
    """What the published method says; without a corpus, nothing."""
    if corpus:
        return check_all_by_clustering(synsets, corpus, settings, progress)
    return [SynsetResult(each, [LiteralResult(x, "unknown", None, "") for x in each.literals]) for each in synsets]


def _judged(
    judge: Judge, rounds: Sequence[FirstRound], settings: CheckSettings, progress: Progress
) -> list[SynsetResult]:
    synsets = [synset for first in rounds for synset in first.pairs.synsets]

    def at(threshold: float) -> list[SynsetResult]:
        results = witness(synsets, judge.usage.corpus if judge.usage else None, settings, progress)
        shift = judge.shift(settings.error_rate)
        parts = list(zip(rounds, (results[part] for part in parts_of(synsets)), strict=True))
        in_two_threads(lambda part: judge.judge(*part, shift, threshold), parts, "Judging literals", progress)
        return results

    results = at(DEFAULT_THRESHOLD if settings.threshold is None else settings.threshold)
    if settings.top:
        top = worst_first(results)[: settings.top]
        if top and top[-1].verdict == "fits" and settings.threshold is None:
            results = at(top[-1].score or 0)  # again, as a suspect needs a reason against it
        flag_at_most(results, settings.top)
    return results
