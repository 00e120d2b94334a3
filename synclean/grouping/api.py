"""The group job as one function that takes what users have."""

from collections.abc import Sequence
from functools import lru_cache
from os import PathLike
from typing import Any

from synclean.concordance.loading import ConcordanceSource, load_concordance
from synclean.corpus.opening import CorpusSource, open_corpus
from synclean.grouping.grouper import Grouper
from synclean.grouping.results import GroupResult
from synclean.grouping.resuming import read_saved_groups, resume, with_saved_files
from synclean.grouping.settings import GroupSettings
from synclean.grouping.words import listed_words
from synclean.io.settings import settings_from
from synclean.knowledge.knowledge import Knowledge
from synclean.running.progress import Progress, no_progress
from synclean.wordnet.loading import WordnetSource, load_wordnet

_grouper_for = lru_cache(maxsize=1)(Grouper)  # so that repeated calls load the model once


def group(
    lines: ConcordanceSource = (),
    corpus: CorpusSource | None = None,
    *,
    word: str | Sequence[str] = "",
    pos: str = "",
    lang: str = "",
    wordnet: WordnetSource | None = None,
    source: WordnetSource | None = None,
    references: WordnetSource | Sequence[WordnetSource] | None = None,
    model: str = "",
    format: str = "",
    encoding: str = "",
    afresh: bool = False,
    progress: Progress = no_progress,
    **settings: Any,
) -> GroupResult:
    """Group concordance lines by the sense of their keyword.

    Args:
        lines: A file, `(left, keyword, right)` tuples, or NLTK's concordance lines.
        corpus: An index or corpus files, for word vectors and labels, and to find `word` in.
        word: Without lines, the word or words to find in the corpus. With them, the word of those that name none.
        pos: `n`, `v`, `a` or `r`. It narrows the word's senses, and its hits in a tagged corpus.
        lang: By default the wordnet's or the corpus's language; else it is guessed.
        wordnet: The groups are linked to its synsets. Without one, they are linked to the source's.
        source: The wordnet that lends glosses and examples. By default it is the installed English one; or `none`.
        references: Wordnets or folders of them. Those in the lines' language give the word's senses. By default they
            are the installed ones; or `none`.
        model: An encoder's hub name or folder, or `none`. By default it is the language's, with the neural extra.
        format: The layout of the file, if it is not recognised.
        encoding: The encoding of a file that is not in Unicode. By default it is detected.
        afresh: Group the lines of a group table anew, instead of keeping its groups, labels and synsets.
        progress: Is told how far the work has come.
        settings: The fields of `GroupSettings`, such as `groups=3`.

    Example:
        >>> result = group("examples/concordance.txt", lang="en")
        >>> [(each.label, each.size) for each in result.words[0].groups]
    """
    chosen, words = settings_from(GroupSettings, settings), listed_words(word)
    loaded = None if wordnet is None else load_wordnet(wordnet, lang, encoding)
    lang = lang or (loaded.lang if loaded else "")
    index = None if corpus is None else open_corpus(corpus, lang, encoding=encoding, progress=progress)
    remarks: list[str] = []
    reading: dict[str, Any] = {"word": words[0] if words else "", "format": format, "encoding": encoding}
    read = load_concordance(lines, lang or (index.lang if index else ""), remarks=remarks, **reading)
    grouper = _grouper_for(str(model)).using(Knowledge(source, references))
    result = grouper.group(
        read, chosen, word=words, pos=pos, corpus=index, wordnet=loaded, lang=lang, progress=progress
    )
    if isinstance(lines, str | PathLike) and (afresh or chosen.names_a_cut):
        result = with_saved_files(result, lines, encoding)
    elif isinstance(lines, str | PathLike):
        saved = read_saved_groups(lines, result.lang, encoding)
        result = resume(result, saved) if saved else result
    result.remarks[:0] = remarks
    return result
