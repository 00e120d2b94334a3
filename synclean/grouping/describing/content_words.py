"""Which words are fit for a label: `river` and `loan`, but not `again` or `London`."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import regex

from synclean.concordance.model import Line
from synclean.corpus.corpus import Corpus
from synclean.grouping.combined.corpus_views import corpus_lemmas
from synclean.grouping.contexts import Contexts
from synclean.numeric.arrays import Bools
from synclean.text.keys import fold
from synclean.text.languages import shared_code
from synclean.text.lemmas import capitalises_nouns

# Universal Dependencies' tags, and those of the Chinese segmenter.
_OTHER_TAGS = frozenset((
    "ADP", "AUX", "CCONJ", "DET", "NUM", "PART", "PRON", "PROPN", "SCONJ", "nr", "ns", "nt", *"cdmpruy",
))  # fmt: skip
_GRAMMAR_SHARE = 1.5e-3  # of a corpus; hardly a content word is more frequent
_CORPUS_TO_JUDGE_BY = 100_000  # words
_LINES_TO_JUDGE_BY = 2_000
_WORD = regex.compile(r"[\p{L}\p{M}]+")


def content_types(words: Contexts, lines: Sequence[Line], lang: str, corpus: Corpus | None) -> Bools:
    """For each type of these contexts, whether nothing shows it to be a function word, a name or a stray sign."""
    listed, names = _function_words().get(shared_code(lang), frozenset()), _names(lines, lang)
    is_content = np.array(
        [
            _can_be_shown(form) and not (tag in _OTHER_TAGS or form in listed or lemma in listed or form in names)
            for form, lemma, tag in zip(words.forms, words.lemmas, words.tags, strict=True)
        ],
        bool,
    )
    if corpus and corpus.word_count >= _CORPUS_TO_JUDGE_BY:
        is_content &= corpus.lemma_counts[corpus_lemmas(words, corpus)] < _GRAMMAR_SHARE * corpus.word_count
    return is_content


@cache
def _function_words() -> dict[str, frozenset[str]]:
    rows = Path(__file__).with_name("function_words.tsv").read_text(encoding="utf-8").splitlines()
    return {lang: frozenset(words.split()) for lang, words in (row.split("\t") for row in rows)}


def _names(lines: Sequence[Line], lang: str) -> set[str]:
    """The words that these lines mostly write with a capital."""
    if capitalises_nouns(lang):
        return set()
    text = "\n".join(
        f"{line.left[-200:]} {line.right[:200]}" for line in lines[:: 1 + len(lines) // _LINES_TO_JUDGE_BY]
    )
    balance = Counter[str]()
    for spelling, count in Counter(_WORD.findall(text)).items():
        is_capitalised = spelling[0].isupper() and not spelling.isupper()
        balance[fold(spelling, lang)] += count if is_capitalised else -count
    return {form for form, surplus in balance.items() if surplus > 0}


def _can_be_shown(form: str) -> bool:
    """Not a number, a stray letter, or an elided word such as `l'`."""
    is_elided = "'" in (form[:1], form[-1:])
    return any(map(str.isalpha, form)) and not is_elided and not (len(form) == 1 and form.isascii())
