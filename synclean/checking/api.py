"""The check job as functions that take what users have."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from synclean.checking.checker import Checker
from synclean.checking.results import CheckResult, SynsetResult
from synclean.checking.settings import CheckSettings
from synclean.corpus.opening import CorpusSource, open_corpus
from synclean.editing.decisions import Decision
from synclean.editing.settled import decisions_of, mark_settled
from synclean.io.files import StrPath
from synclean.io.settings import settings_from
from synclean.running.progress import Progress, no_progress
from synclean.text.languages import canonical_language
from synclean.wordnet.loading import WordnetSource, load_wordnet
from synclean.wordnet.objects import language_of, to_synset

if TYPE_CHECKING:
    from synclean.checking.learning import Learned

References = WordnetSource | Sequence[WordnetSource] | None
Files = StrPath | Sequence[StrPath] | None


def check(
    wordnet: WordnetSource,
    corpus: CorpusSource | None = None,
    *,
    lang: str = "",
    source: WordnetSource | None = None,
    references: References = None,
    dictionaries: Files = None,
    weights: StrPath | None = None,
    llm: str | None = None,
    llm_model: str | None = None,
    llm_limit: int | None = None,
    decisions: Files | Iterable[Decision] = None,
    since: WordnetSource | None = None,
    encoding: str = "",
    progress: Progress = no_progress,
    **settings: Any,
) -> CheckResult:
    """Judge every literal of a wordnet.

    Args:
        wordnet: A file, a lexicon in the `wn` database, a `wn` or NLTK object, or a list of synsets.
        corpus: Text in the wordnet's language: a `Corpus`, an index, files or a folder.
        lang: The wordnet's language, if it does not state it.
        source, references, dictionaries, weights: As for `Checker`. By default what is installed is used.
        llm, llm_model, llm_limit: As for `Checker`: a language model to ask for a second opinion.
        decisions: An editor's decisions, or their files. The pairs that they settle come last, with that verdict.
        since: An earlier release of the wordnet. Only the pairs that it lacks are reported.
        encoding: That of files which are not in Unicode. By default it is detected.
        progress: Is told each stage. Raising from it stops the work.
        **settings: The fields of `CheckSettings`, such as `threshold=0.6`.

    Example:
        >>> check("examples/wordnet.tab", "examples/corpus.txt").rows()[0].verdict
        'suspect'
    """
    chosen = settings_from(CheckSettings, settings)
    checker = Checker(
        source,
        references,
        weights,
        dictionaries=dictionaries,
        encoding=encoding,
        llm=llm,
        llm_model=llm_model,
        llm_limit=llm_limit,
    )
    loaded = load_wordnet(wordnet, lang, encoding)
    index = None if corpus is None else open_corpus(corpus, loaded.lang, encoding=encoding, progress=progress)
    remarks = list(loaded.remarks)
    decided = decisions_of(decisions, loaded, remarks, encoding, applied=True)
    released = None if since is None else load_wordnet(since, loaded.lang, encoding)
    marked = replace(loaded, synsets=mark_settled(loaded, decided, released))
    result = checker.check(marked, index, chosen, progress)
    return replace(result, remarks=[*remarks, *result.remarks])


def check_synset(
    synset: Any,
    corpus: CorpusSource | None = None,
    *,
    lang: str = "",
    source: WordnetSource | None = None,
    references: References = None,
    dictionaries: Files = None,
    weights: StrPath | None = None,
    llm: str | None = None,
    llm_model: str | None = None,
    llm_limit: int | None = None,
    **settings: Any,
) -> SynsetResult:
    """Judge one synset. The other arguments are as for `check`.

    Args:
        synset: A `Synset`, a list of literals, or a `wn` or NLTK synset. An id lets the source and references speak.

    Example:
        >>> check_synset(["rive", "berge", "rivage", "banque"], "examples/corpus.txt", lang="fr").suspects
        ['banque']
    """
    chosen = settings_from(CheckSettings, settings)
    lang = canonical_language(lang) or language_of(synset)
    index = None if corpus is None else open_corpus(corpus, lang)
    checker = Checker(
        source, references, weights, dictionaries=dictionaries, llm=llm, llm_model=llm_model, llm_limit=llm_limit
    )
    return checker.check_synset(to_synset(synset, lang or (index.lang if index else "")), index, chosen, lang)


def learn(
    wordnet: WordnetSource,
    decisions: Files | Iterable[Decision],
    corpus: CorpusSource | None = None,
    *,
    lang: str = "",
    source: WordnetSource | None = None,
    references: References = None,
    dictionaries: Files = None,
    weights: StrPath | None = None,
    encoder: bool = True,
    encoding: str = "",
    progress: Progress = no_progress,
) -> "Learned":
    """Adapt the weights to an editor's decisions. The other arguments are as for `check`, and should be the same.

    No language model has a part in the weights: each check weighs its model anew, and adds it to them.

    Args:
        wordnet: The wordnet as it was when it was reviewed.
        decisions: At least 50 decisions, or their files.
        weights: Earlier weights. The decisions that they hold are learned from again, together with the new ones.
    """
    from synclean.checking.learning import learn_weights

    loaded = load_wordnet(wordnet, lang, encoding)
    index = None if corpus is None else open_corpus(corpus, loaded.lang, encoding=encoding, progress=progress)
    checker = Checker(source, references, weights, dictionaries=dictionaries, encoding=encoding, encoder=encoder)
    return learn_weights(checker, loaded, index, decisions_of(decisions, loaded, [], encoding), progress)
