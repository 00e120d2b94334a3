"""The pieces that a word shares with related words, found without knowing its language."""

import regex

_MOST_PIECES = 8
_AFFIX = 5  # letters
_SYLLABIC = regex.compile(r"[\p{Han}\p{Hangul}]")


def pieces_of(key: str) -> list[str]:
    """`Flussufer` gives `fluss-` and `-sufer`, `point d'eau` gives its words' starts, and `河岸` its characters."""
    if not key.isascii() and (characters := _SYLLABIC.findall(key)):
        pieces = [f"{key[:2]}-", f"-{key[-2:]}", *characters]
    elif " " in key:
        pieces = [f"{word[:_AFFIX]}-" for word in key.replace("'", " ").split() if len(word) > 2]
    else:
        pieces = [f"{key[:_AFFIX]}-"]
        if len(key) >= _AFFIX:
            pieces.append(f"-{key[-_AFFIX:]}")
        if len(key) > _AFFIX + 2:
            pieces += [f"{key[: _AFFIX + 2]}-", f"-{key[-_AFFIX - 2 :]}"]
    return list(dict.fromkeys(pieces))[:_MOST_PIECES]


def ending_of(key: str) -> str:
    """The end of a word, or of a phrase's first word, which often tells its part of speech."""
    first = key.partition(" ")[0]
    return (first if len(first) > 3 else key)[-3:]
