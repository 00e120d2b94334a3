"""The check job as two functions that take what users have."""

from typing import Any

from synclean.checking.checker import Checker
from synclean.checking.results import CheckResult, SynsetResult
from synclean.checking.settings import CheckSettings
from synclean.corpus.opening import CorpusSource, open_corpus
from synclean.progress import Progress, no_progress
from synclean.wordnet.loading import WordnetSource, load_wordnet
from synclean.wordnet.objects import language_of, to_synset


def check(
    wordnet: WordnetSource,
    corpus: CorpusSource | None = None,
    *,
    lang: str = "",
    progress: Progress = no_progress,
    **settings: Any,
) -> CheckResult:
    """Judge every literal of a wordnet. Other keywords are the fields of `CheckSettings`."""
    chosen = CheckSettings(**settings)
    loaded = load_wordnet(wordnet, lang)
    index = None if corpus is None else open_corpus(corpus, loaded.lang, progress=progress)
    result = Checker().check(loaded, index, chosen, progress)
    result.remarks[:0] = loaded.remarks
    return result


def check_synset(synset: Any, corpus: CorpusSource | None = None, *, lang: str = "", **settings: Any) -> SynsetResult:
    """Judge one synset: a `Synset`, a list of literals, or a `wn` or NLTK synset."""
    chosen = CheckSettings(**settings)
    lang = lang or language_of(synset)
    index = None if corpus is None else open_corpus(corpus, lang)
    return Checker().check_synset(to_synset(synset, lang or (index.lang if index else "")), index, chosen, lang)
