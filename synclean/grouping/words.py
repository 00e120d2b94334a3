"""Sorting lines by their word, and drawing a word's lines from a corpus."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import chardet
import numpy as np

from synclean import limits
from synclean.arrays import Ints
from synclean.concordance.model import Line
from synclean.corpus.corpus import Corpus
from synclean.errors import InputError
from synclean.grouping.settings import GroupSettings
from synclean.languages import declared_language
from synclean.text.keys import fold, tidy_spelling
from synclean.text.lemmas import lemmatiser_for
from synclean.wordnet.model import canonical_pos

_WORD_AND_POS = re.compile(r"(.+)[.-]([nvar])")  # `line.n` and `line-n`, as sense-tagged data writes them
_TAG = re.compile(r"(?<=\S)[/_][A-Z][\w$]{0,20}(?!\S)")
_EDGES = '.,;:!?"“”«»()，。'
_SHOWN_TOKENS = 25  # on each side of a hit in a corpus


@dataclass(frozen=True)
class WordLines:
    """One word's distinct lines, sorted, so that the order of the input never matters."""

    word: str
    lemma: str
    pos: str
    usual_form: str
    lines: Sequence[Line]
    places: Ints  # the word's lines among all lines
    distinct: Ints  # for each of those, its place in `lines`


def named_lines(lines: Sequence[Line], word: str, lang: str, one_word: bool) -> list[Line]:
    """The lines with an id and a word each, and no spaces at the edges of their parts."""
    lemmatise = lemmatiser_for(lang) or str
    lemma_of = cache(lambda keyword: " ".join(map(lemmatise, fold(keyword.strip(_EDGES) or keyword, lang).split())))
    named = []
    for number, (left, keyword, right, line_id, own_word) in enumerate(lines, 1):
        if not (keyword := keyword.strip()):
            raise InputError(f"line {number} has no keyword", "lines")
        limits.enforce(len(keyword + own_word), limits.LITERAL_CHARACTERS, f"characters in keyword {number}", "lines")
        is_tagged = _TAG.search(keyword) and _TAG.search(f"{left} {right}")
        own_word = own_word.strip() or word or lemma_of(_TAG.sub("", keyword) if is_tagged else keyword)
        named.append(Line(left.strip(), keyword, right.strip(), line_id or str(number), own_word))
    if one_word and named:
        word = word or _most_common([line.word for line in named])
        return [line._replace(word=word) for line in named]
    return named


def split_by_word(lines: Sequence[Line], pos: str) -> list[WordLines]:
    places_of: defaultdict[str, list[int]] = defaultdict(list)
    for place, line in enumerate(lines):
        places_of[line.word].append(place)
    words = []
    for word, places in places_of.items():
        texts = [lines[place][:3] for place in places]
        number_of = {text: number for number, text in enumerate(sorted(set(texts)))}
        tagged = _WORD_AND_POS.fullmatch(word)
        lemma, own_pos = (tagged[1], canonical_pos(tagged[2])) if tagged else (word, pos)
        distinct = [Line(*text) for text in number_of]
        form = _most_common([line.keyword for line in distinct])
        numbers = np.array([number_of[text] for text in texts])
        words.append(WordLines(word, tidy_spelling(lemma), own_pos, form, distinct, np.array(places), numbers))
    return words


def guess_language(lines: Sequence[Line]) -> str:
    texts = sorted(" ".join(line[:3])[:200] for line in lines)
    sample = " ".join(texts[:: 1 + len(texts) // 50]).encode(errors="replace")
    return declared_language(chardet.detect(sample, include_encodings=["utf-8"])["language"] or "")


def draw_lines(corpus: Corpus, word: str, pos: str, settings: GroupSettings) -> tuple[list[Line], list[Ints], int]:
    """Lines in corpus order; the token types of each one's left and right context; and the number of all hits."""
    starts, ends = corpus.find(word, pos).spans()
    if not (hits := len(starts)):
        raise InputError(
            f"{word[:100]!r} does not occur in the corpus" + " with that part of speech" * bool(pos), "word"
        )
    if hits > settings.max_lines:
        drawn = np.sort(np.random.default_rng(settings.seed).choice(hits, settings.max_lines, replace=False))
        starts, ends = starts[drawn], ends[drawn]
    # The positional method's window counts words, and about one token in five is punctuation.
    window = _SHOWN_TOKENS if settings.method == "combined" else settings.window * 3 // 2 + 1
    sentences = corpus.sentences_of(starts)
    if settings.context == "sentence":
        firsts, lasts = corpus.sentence_starts[sentences], corpus.sentence_starts[sentences + 1]
    else:
        firsts, lasts = np.maximum(starts.astype(np.int64) - window, 0), ends + window
    lines, runs = [], []
    for first, start, end, last in zip(*(places.tolist() for places in (firsts, starts, ends, lasts)), strict=True):
        hit = corpus.line(start, end, None if settings.context == "sentence" else window)
        lines.append(Line(hit.left, hit.keyword, hit.right))
        runs += [corpus.tokens[first:start], corpus.tokens[end:last]]
    return lines, runs, hits


def _most_common(names: Sequence[str]) -> str:
    counts = Counter(names)
    return min(counts, key=lambda name: (-counts[name], name.swapcase()))
