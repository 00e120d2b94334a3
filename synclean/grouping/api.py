"""The group job as one function that takes what users have."""

from functools import lru_cache
from typing import Any

from synclean.concordance.loading import ConcordanceSource, load_concordance
from synclean.corpus.opening import CorpusSource, open_corpus
from synclean.grouping.grouper import Grouper
from synclean.grouping.results import GroupResult
from synclean.grouping.settings import settings_from
from synclean.running.progress import Progress, no_progress
from synclean.wordnet.loading import WordnetSource, load_wordnet

_grouper_for = lru_cache(maxsize=1)(Grouper)  # so that repeated calls load the model once


def group(
    lines: ConcordanceSource = (),
    corpus: CorpusSource | None = None,
    *,
    word: str = "",
    pos: str = "",
    lang: str = "",
    wordnet: WordnetSource | None = None,
    model: str = "",
    format: str = "",
    progress: Progress = no_progress,
    **settings: Any,
) -> GroupResult:
    """Group concordance lines by sense, or the hits of `word` in the corpus. Other keywords are `GroupSettings`."""
    chosen = settings_from(settings)
    loaded = None if wordnet is None else load_wordnet(wordnet, lang)
    lang = lang or (loaded.lang if loaded else "")
    index = None if corpus is None else open_corpus(corpus, lang, progress=progress)
    remarks: list[str] = []
    read = load_concordance(lines, lang or (index.lang if index else ""), word=word, format=format, remarks=remarks)
    result = _grouper_for(str(model)).group(
        read, chosen, word=word, pos=pos, corpus=index, wordnet=loaded, lang=lang, progress=progress
    )
    result.remarks[:0] = remarks
    return result
