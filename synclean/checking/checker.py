"""Checking wordnets and lone synsets by the chosen method."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from synclean.checking.cluster.context_vectors import require_tags
from synclean.checking.cluster.method import check_all_by_clustering
from synclean.checking.results import CheckResult, SynsetResult, corpus_evidence
from synclean.checking.second_opinion.options import model_options
from synclean.checking.settings import CheckSettings
from synclean.checking.validation import split_valid, validated
from synclean.corpus.corpus import Corpus
from synclean.editing.lookup import Lookup
from synclean.errors import InputError
from synclean.io.files import StrPath
from synclean.running.progress import Progress, no_progress
from synclean.text.languages import same_language
from synclean.wordnet.loading import WordnetSource
from synclean.wordnet.model import Synset, Wordnet

if TYPE_CHECKING:
    from synclean.checking.combined.method import Combined
    from synclean.knowledge.knowledge import Knowledge

_ALWAYS_SPLITS = (
    "The cut at the largest gap always splits, so this method flags something in every synset that it can "
    "cluster, clean ones too."
)


class Checker:
    """Holds the evidence that stays the same from check to check. Safe to share between threads.

    Args:
        source: The wordnet that the checked ones were translated from. By default it is the installed English one.
        references: Wordnets in any language, or folders of them. By default they are all the installed ones.
        weights: A file from `learn`, instead of the shipped weights.
        dictionaries: Files of bilingual dictionaries with the source's language.
        encoding: That of dictionaries which are not in Unicode. By default it is detected.
        encoder: Whether to use an encoder where the `neural` extra is installed.
        remember: Whether to keep a large wordnet's corpus counts and clusterings in the user's cache, which makes its
            next check quicker.
        llm: The URL of a server that speaks OpenAI's chat protocol, for a second opinion on doubtful pairs. Without
            it nothing is sent anywhere. Its key, if it needs one, comes from `SYNCLEAN_LLM_KEY`.
        llm_model: That server's name for the model.
        llm_limit: The most pairs that one check asks it about; by default 2,000.

    `"none"` turns the source or the references off.
    """

    def __init__(
        self,
        source: WordnetSource | None = None,
        references: WordnetSource | Sequence[WordnetSource] | None = None,
        weights: StrPath | None = None,
        *,
        dictionaries: StrPath | Sequence[StrPath] | None = None,
        encoding: str = "",
        encoder: bool = True,
        remember: bool = True,
        llm: str | None = None,
        llm_model: str | None = None,
        llm_limit: int | None = None,
    ) -> None:
        self._model_options = model_options(llm, llm_model, llm_limit)
        self._inputs = source, references, dictionaries, encoding
        self.weights_file, self.uses_encoder = weights, encoder
        self._remembers = remember

    # These two import late, since the published method needs neither.
    @cached_property
    def knowledge(self) -> "Knowledge":
        from synclean.knowledge.knowledge import Knowledge

        return Knowledge(*self._inputs)

    @cached_property
    def _combined(self) -> "Combined":
        from synclean.checking.combined.encoder_use import EncoderUse
        from synclean.checking.combined.method import Combined
        from synclean.checking.combined.model.weights import load_weights, shipped_weights
        from synclean.checking.second_opinion.asking import LanguageModel

        weights = shipped_weights() if self.weights_file is None else load_weights(self.weights_file)
        model = LanguageModel(self._model_options) if self._model_options else None
        return Combined(self.knowledge, weights, EncoderUse(self.uses_encoder), model, self._remembers)

    def prepare(self, corpora: list[Corpus], wordnets: list[Wordnet], progress: Progress = no_progress) -> None:
        """Do now what would make the first check against these corpora and wordnets slow."""
        combined = self._combined
        self.knowledge.prepare(progress)
        for corpus in corpora:
            corpus.find("warm up")
            combined.warm_up(None, corpus.lang, corpus, progress)
        for wordnet in wordnets:
            suitable = [corpus for corpus in corpora if not wordnet.lang or same_language(wordnet.lang, corpus.lang)]
            for corpus in suitable:
                combined.warm_up(wordnet, corpus.lang, corpus, progress)
            if not suitable:
                combined.warm_up(wordnet, self.knowledge.language_of(wordnet.synsets), None, progress)

    def check(
        self,
        wordnet: Wordnet,
        corpus: Corpus | None,
        settings: CheckSettings,
        progress: Progress = no_progress,
        *,
        part_of: Wordnet | None = None,
    ) -> CheckResult:
        """Judge every literal of a wordnet.

        Args:
            wordnet: The synsets to judge. One that cannot be judged is reported with its error.
            corpus: Text in the wordnet's language.
            settings: The method and its options.
            progress: Is told each stage. Raising from it stops the work.
            part_of: A larger wordnet that the synsets belong to. Each is then judged as `check_synset` judges it.
        """
        lang = language_of(wordnet.lang, corpus, settings)
        synsets, refused = split_valid([_completed(synset, part_of) for synset in wordnet.synsets])
        if settings.method == "cluster":
            result = self._by_clustering(synsets, corpus, settings, progress)
        elif part_of:
            result = self._combined.check_part(synsets, part_of, lang, corpus, settings, progress)
        else:
            result = self._combined.check(synsets, lang, corpus, settings, progress)
        judged = iter(result.synsets)
        return replace(result, synsets=[refused.get(place) or next(judged) for place in range(len(wordnet.synsets))])

    def check_synset(
        self,
        synset: Synset,
        corpus: Corpus | None,
        settings: CheckSettings,
        lang: str = "",
        wordnet: Wordnet | None = None,
        progress: Progress = no_progress,
    ) -> SynsetResult:
        """Judge one synset.

        Args:
            synset: Its literals, and whatever else is known of it.
            corpus: Text in its language.
            settings: The method and its options.
            lang: Its language. By default that of the wordnet or corpus.
            wordnet: The wordnet that it belongs to. Its literals replace the ones there.
            progress: Is told each stage. Raising from it stops the work.
        """
        lang = language_of(lang or (wordnet.lang if wordnet else ""), corpus, settings)
        synsets = [validated(_completed(synset, wordnet))]
        if settings.method == "cluster":
            result = self._by_clustering(synsets, corpus, settings, progress)
        else:
            result = self._combined.check_part(synsets, wordnet, lang, corpus, settings, progress)
        return replace(result.synsets[0], evidence=result.evidence, remarks=result.remarks)

    def _by_clustering(
        self, synsets: Sequence[Synset], corpus: Corpus | None, settings: CheckSettings, progress: Progress
    ) -> CheckResult:
        if corpus is None:
            raise InputError("the cluster method needs a corpus; name one with --corpus", "corpus")
        remarks = list(corpus.summary().remarks)
        if not settings.groups:
            remarks.append(_ALWAYS_SPLITS)
        if self._model_options and settings.second_opinion:
            remarks.append("The language model was not asked: only the combined method does that.")
        results = check_all_by_clustering(synsets, corpus, settings, progress)
        return CheckResult(results, corpus_evidence(corpus.word_count), remarks)


def language_of(lang: str, corpus: Corpus | None, settings: CheckSettings) -> str:
    """The words' language, once the corpus is known to suit it and the settings."""
    if corpus is None:
        return lang
    corpus.require_language(lang)
    require_tags(corpus, settings)
    return lang or corpus.lang


def _completed(synset: Synset, wordnet: Wordnet | None) -> Synset:
    """A request's synset, with what it leaves out taken from the served one."""
    served = _lookup(wordnet).synset(synset.id or synset.ili) if wordnet and (synset.id or synset.ili) else None
    if served is None:
        return synset
    names = ("pos", "ili", "gloss", "source_words", "relations")
    return replace(synset, **{name: getattr(synset, name) or getattr(served, name) for name in names})


_lookup = lru_cache(maxsize=64)(Lookup)
