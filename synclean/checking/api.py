"""The check job as two functions that take what users have."""

from collections.abc import Sequence
from typing import Any

from synclean.checking.checker import Checker
from synclean.checking.results import CheckResult, SynsetResult
from synclean.checking.settings import CheckSettings
from synclean.corpus.opening import CorpusSource, open_corpus
from synclean.io.files import StrPath
from synclean.running.progress import Progress, no_progress
from synclean.wordnet.loading import WordnetSource, load_wordnet
from synclean.wordnet.objects import language_of, to_synset


def check(
    wordnet: WordnetSource,
    corpus: CorpusSource | None = None,
    *,
    lang: str = "",
    source: WordnetSource | None = None,
    references: Sequence[WordnetSource] | StrPath = (),
    weights: StrPath | None = None,
    progress: Progress = no_progress,
    **settings: Any,
) -> CheckResult:
    """Judge every literal of a wordnet.

    `source`, `references` and `weights` are as for `Checker`. Other keywords are the fields of `CheckSettings`.
    """
    chosen = CheckSettings(**settings)
    loaded = load_wordnet(wordnet, lang)
    index = None if corpus is None else open_corpus(corpus, loaded.lang, progress=progress)
    result = Checker(source, references, weights).check(loaded, index, chosen, progress)
    result.remarks[:0] = loaded.remarks
    return result


def check_synset(
    synset: Any,
    corpus: CorpusSource | None = None,
    *,
    lang: str = "",
    source: WordnetSource | None = None,
    references: Sequence[WordnetSource] | StrPath = (),
    weights: StrPath | None = None,
    **settings: Any,
) -> SynsetResult:
    """Judge one synset: a `Synset`, a list of literals, or a `wn` or NLTK synset."""
    chosen = CheckSettings(**settings)
    lang = lang or language_of(synset)
    index = None if corpus is None else open_corpus(corpus, lang)
    checker = Checker(source, references, weights)
    return checker.check_synset(to_synset(synset, lang or (index.lang if index else "")), index, chosen, lang)
