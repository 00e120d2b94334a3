"""Checking wordnets and lone synsets by the chosen method."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from synclean.checking.cluster.context_vectors import require_tags
from synclean.checking.cluster.method import check_all_by_clustering, check_by_clustering
from synclean.checking.results import CheckResult, SynsetResult, corpus_evidence
from synclean.checking.settings import CheckSettings
from synclean.checking.validation import split_valid, validated
from synclean.corpus.corpus import Corpus
from synclean.errors import InputError
from synclean.io.files import StrPath
from synclean.running.progress import Progress, no_progress
from synclean.wordnet.loading import WordnetSource
from synclean.wordnet.model import Synset, Wordnet

if TYPE_CHECKING:
    from synclean.checking.combined.method import Combined

NO_SOURCE = "none"

_ALWAYS_SPLITS = (
    "The cut at the largest gap always splits, so this method flags something in every synset that it can "
    "cluster, clean ones too."
)


class Checker:
    """Holds the evidence that stays the same from check to check. Safe to share between threads.

    `source` is by default the English wordnet in the user's `wn` database, and `"none"` turns that off. A reference
    may be a folder of wordnets. `weights` is a file from `synclean learn`.
    """

    def __init__(
        self,
        source: WordnetSource | None = None,
        references: Sequence[WordnetSource] | StrPath = (),
        weights: StrPath | None = None,
    ) -> None:
        self._source, self._weights = source, weights
        self._references = references if isinstance(references, list | tuple) else [references]

    @cached_property
    def combined(self) -> "Combined":
        """Imported late, since the published method needs none of it."""
        from synclean.checking.combined.background import Background
        from synclean.checking.combined.method import Combined
        from synclean.checking.combined.weights import Weights, shipped_weights
        from synclean.wordnet.database import english_lexicon

        weights = shipped_weights() if self._weights is None else Weights.load(self._weights)
        source = english_lexicon() if self._source is None else self._source
        return Combined(Background(None if source == NO_SOURCE else source, self._references), weights)

    def prepare(self, corpora: list[Corpus], wordnets: list[Wordnet], progress: Progress = no_progress) -> None:
        """Do now what would make the first check against these slow."""
        for corpus in corpora:
            corpus.find("warm up")
        self.combined.prepare(corpora, wordnets, progress)

    def check(
        self,
        wordnet: Wordnet,
        corpus: Corpus | None,
        settings: CheckSettings,
        progress: Progress = no_progress,
        *,
        part_of: Wordnet | None = None,
    ) -> CheckResult:
        lang = _language(wordnet.lang, corpus, settings)
        synsets, refused = split_valid(wordnet.synsets)
        if settings.method == "combined":
            result = self.combined.check(synsets, lang, corpus, settings, progress)
        else:
            corpus = _required(corpus)
            results = check_all_by_clustering(synsets, corpus, settings, progress)
            result = CheckResult(results, corpus_evidence(corpus.word_count), _remarks(corpus, settings))
        judged = iter(result.synsets)
        result.synsets = [refused.get(place) or next(judged) for place in range(len(wordnet.synsets))]
        return result

    def check_synset(
        self,
        synset: Synset,
        corpus: Corpus | None,
        settings: CheckSettings,
        lang: str = "",
        wordnet: Wordnet | None = None,
        progress: Progress = no_progress,
    ) -> SynsetResult:
        """Judge one synset. If it belongs to `wordnet`, its literals replace the ones there."""
        lang = _language(lang or (wordnet.lang if wordnet else ""), corpus, settings)
        synset = validated(_completed(synset, wordnet.get(synset.id)) if wordnet else synset)
        if settings.method == "combined":
            return self.combined.check_synset(synset, lang, corpus, settings, wordnet, progress)
        corpus = _required(corpus)
        result = check_by_clustering(synset, corpus, settings, progress)
        result.evidence, result.remarks = corpus_evidence(corpus.word_count), _remarks(corpus, settings)
        return result


def _completed(synset: Synset, served: Synset | None) -> Synset:
    """The request's synset, with what it leaves out taken from the served one."""
    if served is None:
        return synset
    names = ("pos", "ili", "gloss", "source_words", "relations")
    return replace(synset, **{name: getattr(synset, name) or getattr(served, name) for name in names})


def _language(lang: str, corpus: Corpus | None, settings: CheckSettings) -> str:
    """The words' language, once the corpus is known to suit it and the settings."""
    if corpus is None:
        return lang
    corpus.require_language(lang)
    require_tags(corpus, settings)
    return lang or corpus.lang


def _required(corpus: Corpus | None) -> Corpus:
    if corpus is None:
        raise InputError("the cluster method needs a corpus; name one with --corpus", "corpus")
    return corpus


def _remarks(corpus: Corpus, settings: CheckSettings) -> list[str]:
    return [*corpus.summary().remarks, *([] if settings.groups else [_ALWAYS_SPLITS])]
