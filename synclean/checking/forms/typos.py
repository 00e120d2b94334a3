"""Slips of the keyboard, in words that nothing but the wordnet has: `caminata` for `camminata`."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import OSA

from synclean.checking.forms.lexicon import MOST_REPEATS, TOKEN, Lexicon
from synclean.checking.forms.meaning import Meaning
from synclean.text.sounds import without_doubles

_SHORTEST = 5  # Among shorter words, too many differ by one letter.
_ALPHABETS = re.compile("[\0-\u06ff\u10a0-\u10ff\u1e00-\u20ff]*")  # In other scripts a sign is a syllable or a word.


def without_typo(word: str, unknown: Sequence[str], meaning: Meaning, lexicon: Lexicon) -> str:
    """A known word for the same meaning that is one slip away, or an empty string.

    Most unknown words are merely rare, so a known word that is only spelt alike would be a poor guess.
    """
    if len(word) < _SHORTEST or _is_meant(word, unknown, meaning, lexicon) or not _ALPHABETS.fullmatch(word):
        return ""
    twins = [each for each in (*meaning.listed, *meaning.synonyms) if OSA.distance(word, each, score_cutoff=1) == 1]
    for twin in sorted(twins):
        if _is_variant(word, twin, lexicon) or any(map(lexicon.is_unknown, TOKEN.findall(twin))):
            continue
        if twin in meaning.listed or _is_usual_slip(word, twin):
            return twin
    token = unknown[0]
    if len(unknown) > 1 or len(token) < _SHORTEST or not token.islower():
        return ""
    for known in _known_after_slip(token, lexicon):
        if lexicon.translates(corrected := word.replace(token, known), meaning.source_words):
            return corrected
    return ""


def _is_meant(word: str, unknown: Sequence[str], meaning: Meaning, lexicon: Lexicon) -> bool:
    """Nobody makes one slip in several synsets, and what the source spells alike is a name or a loan."""
    source = " ".join(meaning.source_words).lower()
    return len(lexicon.senses.get(word, ())) > MOST_REPEATS or all(token.lower() in source for token in unknown)


def _is_variant(word: str, twin: str, lexicon: Lexicon) -> bool:
    """Another first or last letter is mostly an affix; and hyphens, spaces and inner capitals are matters of style."""
    same_letters = "".join(TOKEN.findall(twin)).lower() == "".join(TOKEN.findall(word)).lower()
    if same_letters or twin[0] != word[0] or word[:-1] in (twin, twin[:-1]):
        return True
    # Only a lemmatiser tells a word that is cut short from one that lacks an ending, such as the Basque article.
    return twin.startswith(word) and lexicon.lemma_of(twin) is None


def _is_usual_slip(word: str, twin: str) -> bool:
    """A letter is left out, doubled or swapped. Synonyms that differ in any other way are mostly two words."""
    return len(word) < len(twin) or sorted(word) == sorted(twin) or without_doubles(word) == without_doubles(twin)


def _known_after_slip(token: str, lexicon: Lexicon) -> list[str]:
    """The known words that have two of the letters swapped, or one of them doubled or undoubled."""
    near: list[str] = []
    for at in range(1, len(token) - 1):
        start, letter, end = token[:at], token[at], token[at + 1 :]
        near += (start + end if letter == end[0] else start + end[0] + letter + end[1:], start + letter + letter + end)
    return list(filter(lexicon.headword_tokens.__contains__, near))
