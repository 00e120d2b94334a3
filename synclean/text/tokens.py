"""Cutting text into tokens by rule. A token keeps the space before it, so joined tokens give the text back."""

from functools import lru_cache

import regex

from synclean.text.languages import written_without_spaces

_LETTER = r"[\p{L}\p{M}\p{N}\xad\u200c\u200d]"
_UNSPACED_LETTER = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
_APOSTROPHE = "['’ʼ]"

# Words that lose their vowel to the next word: l'homme, dell'acqua, d'água.
_ELIDED = {
    "fr": "[cdjlmnst]|(?:jus|lors|puis|quoi)?qu",
    "ca": "[dlmnst]",
    "it": r"\p{L}+",
    "pt": "d",
}
# Clitics that hang on the word before: dit-il, vendê-lo, dar-lhe-ei, dog's.
_ENCLITIC = {
    "fr": "-(?:je|tu|ils?|elles?|on|nous|vous|moi|toi|lui|leur|les?|la|en|y|ce|ci|là|[tml])",
    "pt": "-(?:[mts]e|[nv]os|lhes?|(?:[lnmt]|lh)?[oa]s?)(?:-(?:ei|ás?|emos|eis|ão|ias?|íamos|íeis|iam))?",
    "ca": "(?:-(?:[mts]e|[nv]os|us|l[oa]s?|les|li|ho|hi|ne)|['’](?:[mtsln]|ls|ns))",
    "en": "['’](?:s|re|ve|ll|d|m)",
}

_has_letter = regex.compile(r"[\p{L}\p{N}]").search


def is_word(token: str) -> bool:
    return token.isalnum() or _has_letter(token) is not None


@lru_cache(maxsize=64)
def _pattern(lang: str) -> "regex.Pattern[str]":
    if written_without_spaces(lang):
        word = rf"{_UNSPACED_LETTER}\p{{M}}*|(?:(?!{_UNSPACED_LETTER}){_LETTER})++"
    else:
        joiner = "[-‐‑'’·]"
        if lang in _ENCLITIC:
            joiner = rf"(?!(?i:{_ENCLITIC[lang]})+(?!{_LETTER}|-{_LETTER})){joiner}"
        word = rf"{_LETTER}++(?:(?=[-‐‑'’·]){joiner}{_LETTER}++){{0,12}}"
        if lang in _ELIDED:
            word = rf"(?=\p{{L}}{{1,12}}{_APOSTROPHE}\p{{L}})(?i:{_ELIDED[lang]}){_APOSTROPHE}|{word}"
    return regex.compile(rf"\n|[^\S\n]?(?:{word}|\S)")


def split_tokens(text: str, lang: str) -> list[str]:
    """Words, punctuation marks and line ends; characters where the script has no spaces."""
    return _pattern(lang).findall(text)
