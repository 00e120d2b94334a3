"""Sorting lines by their word."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import chardet
import numpy as np

from synclean import limits
from synclean.concordance.model import Line, word_and_pos
from synclean.errors import InputError
from synclean.grouping.annotations import has_written_tags, without_tags
from synclean.grouping.contexts import spelling_lemmatiser
from synclean.numeric.arrays import Ints
from synclean.text.keys import fold, tidy_spelling
from synclean.text.languages import declared_language, written_without_spaces
from synclean.wordnet.model import canonical_pos

_EDGES = '.,;:!?"“”«»()，。'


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

    def untagged(self, lang: str) -> "WordLines":
        """The same lines as plain text, if they are written `word/TAG`."""
        if not has_written_tags(self.lines):
            return self
        space = "" if written_without_spaces(lang) else " "
        lines = [Line(*(without_tags(part).replace(" ", space) for part in line[:3])) for line in self.lines]
        return replace(self, lines=lines, usual_form=without_tags(self.usual_form))


def listed_words(word: str | Sequence[str]) -> list[str]:
    """One word or several, each once."""
    given = [word] if isinstance(word, str) else word
    if not isinstance(given, Sequence) or not all(isinstance(each, str) for each in given):
        raise InputError("word must be a text, or a list of them", "word")
    limits.enforce(len(given), limits.LINES_PER_REQUEST, "words", "word")
    for each in given:
        limits.enforce(len(each.strip()), limits.LITERAL_CHARACTERS, "characters in a word", "word")
    return [each for each in dict.fromkeys(map(str.strip, given)) if each]


def named_lines(lines: Sequence[Line], word: str, lang: str, one_word: bool) -> list[Line]:
    """The lines with an id and a word each, and no spaces at the edges of their parts."""
    named = []
    for number, (left, keyword, right, line_id, own_word) in enumerate(lines, 1):
        if not (keyword := keyword.strip()):
            raise InputError(f"line {number} has no keyword", "lines")
        limits.enforce(len(keyword + own_word), limits.LITERAL_CHARACTERS, f"characters in keyword {number}", "lines")
        named.append(Line(left.strip(), keyword, right.strip(), line_id or str(number), own_word.strip() or word))
    if nameless := sorted(line for line in named if not line.word):
        lemma_of = _keyword_lemmas(nameless, lang)
        named = [line if line.word else line._replace(word=lemma_of[line.keyword]) for line in named]
    if one_word and named:
        word = word or _most_common([line.word for line in named])
        return [line._replace(word=word) for line in named]
    return named


def _keyword_lemmas(lines: Sequence[Line], lang: str) -> dict[str, str]:
    """A keyword that is the lemma of another is its own too: beside `saws`, `saw` is no form of `see`."""
    plain, lemmatise = without_tags if has_written_tags(lines) else str, spelling_lemmatiser(lang)
    bare = {keyword: plain(keyword).strip(_EDGES) or keyword for keyword in {line.keyword for line in lines}}
    lemmas = {keyword: " ".join(map(lemmatise, form.split())) for keyword, form in bare.items()}
    known = set(lemmas.values())
    return {keyword: own if (own := fold(form, lang)) in known else lemmas[keyword] for keyword, form in bare.items()}


def split_by_word(lines: Sequence[Line], pos: str) -> list[WordLines]:
    places_of: defaultdict[str, list[int]] = defaultdict(list)
    for place, line in enumerate(lines):
        places_of[line.word].append(place)
    words = []
    for word, places in places_of.items():
        texts = [lines[place][:3] for place in places]
        number_of = {text: number for number, text in enumerate(sorted(set(texts)))}
        lemma, own_pos = word_and_pos(word)
        own_pos = canonical_pos(own_pos) or pos
        distinct = [Line(*text) for text in number_of]
        form = _most_common([line.keyword for line in distinct])
        numbers = np.array([number_of[text] for text in texts])
        words.append(WordLines(word, tidy_spelling(lemma), own_pos, form, distinct, np.array(places), numbers))
    return words


def guess_language(lines: Sequence[Line]) -> str:
    texts = sorted(" ".join(line[:3])[:200] for line in lines)
    sample = " ".join(texts[:: 1 + len(texts) // 50]).encode(errors="replace")
    return declared_language(chardet.detect(sample, include_encodings=["utf-8"])["language"] or "")


def _most_common(names: Sequence[str]) -> str:
    counts = Counter(names)
    return min(counts, key=lambda name: (-counts[name], name.swapcase()))
