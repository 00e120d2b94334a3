"""Checking wordnets and lone synsets by the chosen method."""

from dataclasses import replace

from synclean.checking.cluster import check_by_clustering
from synclean.checking.context_vectors import require_tags
from synclean.checking.results import CheckResult, SynsetResult
from synclean.checking.settings import CheckSettings
from synclean.checking.validation import refused, validated
from synclean.corpus.corpus import Corpus
from synclean.errors import InputError
from synclean.progress import Progress, no_progress
from synclean.wordnet.model import Synset, Wordnet

_SYNSETS_PER_REPORT = 64
_ALWAYS_SPLITS = (
    "The cut at the largest gap always splits, so this method flags something in every synset that it can "
    "cluster, clean ones too."
)


class Checker:
    """Holds the evidence that stays the same from check to check. Safe to share between threads."""

    def prepare(self, corpora: list[Corpus], wordnets: list[Wordnet], progress: Progress = no_progress) -> None:
        """Do now what would make the first check against these slow."""
        for corpus in corpora:
            corpus.find("warm up")

    def check(
        self, wordnet: Wordnet, corpus: Corpus | None, settings: CheckSettings, progress: Progress = no_progress
    ) -> CheckResult:
        corpus = _suitable(corpus, wordnet.lang, settings)
        results = []
        for done, synset in enumerate(wordnet.synsets):
            if done % _SYNSETS_PER_REPORT == 0:
                progress("Checking synsets", done, len(wordnet.synsets))
            try:
                synset = validated(synset)
            except InputError as error:
                results.append(refused(synset, error))
            else:
                results.append(check_by_clustering(synset, corpus, settings))
        progress("Checking synsets", len(results), len(results))
        return CheckResult(results, _evidence(corpus), _remarks(corpus, settings))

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
        corpus = _suitable(corpus, lang or (wordnet.lang if wordnet else ""), settings)
        if wordnet and not synset.pos and (served := wordnet.get(synset.id)):
            synset = replace(synset, pos=served.pos)
        result = check_by_clustering(validated(synset), corpus, settings)
        result.evidence, result.remarks = _evidence(corpus), _remarks(corpus, settings)
        return result


def _suitable(corpus: Corpus | None, lang: str, settings: CheckSettings) -> Corpus:
    if corpus is None:
        raise InputError("the cluster method needs a corpus; name one with --corpus", "corpus")
    corpus.require_language(lang)
    require_tags(corpus, settings)
    return corpus


def _evidence(corpus: Corpus) -> list[str]:
    return [f"corpus ({corpus.word_count:,} words)"]


def _remarks(corpus: Corpus, settings: CheckSettings) -> list[str]:
    return [*corpus.summary().remarks, *([] if settings.groups else [_ALWAYS_SPLITS])]
