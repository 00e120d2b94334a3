"""Parts of speech: the Universal Dependencies tags, and other tag sets mapped onto them."""

import re
from collections.abc import Mapping
from functools import lru_cache

# An index stores a tag as its place here, so this order is part of the format. 0 is "no tag".
TAGS = (
    "", "NOUN", "PROPN", "VERB", "AUX", "ADJ", "ADV", "PRON", "DET",
    "ADP", "NUM", "CCONJ", "SCONJ", "PART", "INTJ", "PUNCT", "SYM", "X",
)  # fmt: skip


def tag_numbers(*tags: str) -> frozenset[int]:
    return frozenset(map(TAGS.index, tags))


# What a wordnet's parts of speech may be tagged as. Wordnets list numerals and `many` as adjectives, `not` as adverb.
TAGS_OF_POS = {
    "n": tag_numbers("", "NOUN", "PROPN"),
    "v": tag_numbers("", "VERB", "AUX"),
    "a": tag_numbers("", "ADJ", "NUM", "DET"),
    "r": tag_numbers("", "ADV", "PART"),
}

# In a tag set's patterns, the first that matches wins, and `~` stands for any attributes, as the `cmsn` of `Ncmsn`.
_ATTRIBUTES = r"([a-z0-9-]*|[._][a-z0-9._-]+)"
_TAG_SETS = {
    "Penn and TreeTagger": {
        "PROPN": "NNPS?|NPS?|NAM", "NOUN": "NNS?|NOM", "AUX": "MD", "VERB": r"V[BVH][DGNPZ]?|VER(:\w+)?",
        "ADJ": "JJ[RS]?", "ADV": "W?RB[RS]?", "PRON": "(PRP|PP|WP)[$Z]?|EX", "DET": "[PW]?DT", "ADP": "IN",
        "NUM": "CD", "CCONJ": "CC", "PART": "RP|TO|POS", "INTJ": "UH", "PUNCT": "SENT|-[LR]RB-", "X": "FW|LS",
    },
    "MULTEXT-East": {
        "PROPN": "Np~", "NOUN": "N~", "AUX": "Va~", "VERB": "V~", "ADJ": "A~", "ADV": "R~", "PRON": "P~",
        "DET": "[DT]~", "ADP": "S~", "NUM": "M~", "SCONJ": "Cs~", "CCONJ": "C~", "PART": "Q~", "INTJ": "I",
        "PUNCT": "Z", "X": "[XY][a-z]?",
    },
    "MULTEXT-East in Slovene letters": {
        "PROPN": "Sl~", "NOUN": "S~", "AUX": "Gp~", "VERB": "G~", "ADJ": "P~", "ADV": "R~", "PRON": "Z~",
        "ADP": "D~", "NUM": "K~", "SCONJ": "Vd", "CCONJ": "Vp?", "PART": "L", "INTJ": "M", "PUNCT": "U",
        "X": "O|N[a-z]?",
    },
    "Filosoft": {
        "PROPN": "H~", "NOUN": "S~", "VERB": "V~", "ADJ": "[ACUGO]~", "ADV": "D~", "PRON": "P~", "ADP": "K~",
        "NUM": "N~", "CCONJ": "J~", "INTJ": "I", "PUNCT": "Z", "X": "Y~",
    },
    "Tanl": {
        "PROPN": "SP~", "NOUN": "S[AW]?~", "AUX": "V[AM]~", "VERB": "V~", "DET": "(AP|D[DEIQR]|R[DI]|T)~",
        "ADJ": "(A|NO)~", "ADV": "BN?", "PRON": "P[CDEIPQR]~", "ADP": "EA?~", "NUM": "N", "SCONJ": "CS",
        "CCONJ": "CC", "INTJ": "I", "PUNCT": "F[BCFS]",
    },
}  # fmt: skip
_INTERNATIONAL = ("Penn and TreeTagger", "MULTEXT-East")  # They hardly share a tag, so they may be mixed.
_NATIONAL = {"sl": ("MULTEXT-East in Slovene letters",), "et": ("Filosoft",), "it": ("Tanl",)}
_OLDER_UNIVERSAL = {"CONJ": "CCONJ", "PRT": "PART"}
_PRAGUE_TAG_LENGTH = 15
_FEWEST_NOUNS = 0.08  # of the tagged tokens; real text has two or three times as many
_TOO_FEW_TO_JUDGE = 20


def universal_tags(counts: Mapping[str, int], lang: str) -> dict[str, str]:
    """The UD tag for each tag of a corpus, or nothing, which hides no hit.

    `S` is a preposition in MULTEXT-East and a noun in Estonian and Italian, so the tag set is told from all the tags
    together. It is the one that explains the most tokens, among those by which the text has nouns.

    Args:
        counts: How many tokens have each tag.
        lang: The corpus's language.
    """
    mapping = {tag: _as_universal(tag) for tag in counts}
    others = {tag: count for tag, count in counts.items() if tag and not mapping[tag]}
    total = sum(others.values())
    are_stray = total < _TOO_FEW_TO_JUDGE and "NOUN" in mapping.values()  # among UD tags
    best: dict[str, str] = {}
    best_fit = (0, 0)
    national = [{tag: _in_tag_set(tag, name) for tag in others} for name in _NATIONAL.get(lang, ())]
    for candidate in ({tag: universal_tag(tag) for tag in others}, *national):
        explained = sum(count for tag, count in others.items() if candidate[tag])
        nouns = sum(count for tag, count in others.items() if candidate[tag] in ("NOUN", "PROPN"))
        if (nouns >= _FEWEST_NOUNS * total or are_stray) and (explained, nouns) > best_fit:
            best, best_fit = candidate, (explained, nouns)
    return mapping | best


@lru_cache(maxsize=8192)
def universal_tag(tag: str) -> str:
    """The UD tag for a lone UD, Penn or MULTEXT-East one, else nothing. For a whole corpus, use `universal_tags`."""
    return _as_universal(tag) or next(filter(None, (_in_tag_set(tag, name) for name in _INTERNATIONAL)), "")


@lru_cache(maxsize=8192)
def is_tag(text: str) -> bool:
    """Whether the text is a tag of any set that we know."""
    return bool(_as_universal(text)) or any(_in_tag_set(text, name) for name in _TAG_SETS)


def _as_universal(tag: str) -> str:
    if tag.upper() in TAGS:
        return tag.upper()
    return "PUNCT" if re.fullmatch(r"[^\w\s]+", tag) else _OLDER_UNIVERSAL.get(tag, "")


@lru_cache(maxsize=2**15)
def _in_tag_set(tag: str, name: str) -> str:
    if len(tag) == _PRAGUE_TAG_LENGTH:  # looks like MULTEXT-East, but D is an adverb and R a preposition
        return ""
    patterns = _TAG_SETS[name].items()
    return next((ud for ud, pattern in patterns if re.fullmatch(pattern.replace("~", _ATTRIBUTES), tag)), "")
