"""Parts of speech: the Universal Dependencies tags, and other tag sets mapped onto them."""

import re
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

# Penn and its TreeTagger variants are in capitals; MULTEXT-East is a capital followed by lower-case attributes.
_PATTERNS = {
    "PROPN": r"NNPS?|NPS?|NAM|Np[a-z0-9-]*",
    "NOUN": r"NNS?|NOM|N[a-z0-9-]*",
    "AUX": r"MD|Va[a-z0-9-]*",
    "VERB": r"V[BVH][DGNPZ]?|VER(:\w+)?|V[a-z0-9-]*",
    "ADJ": r"JJ[RS]?|A[a-z0-9-]*",
    "ADV": r"W?RB[RS]?|R[a-z0-9-]*",
    "PRON": r"(PRP|PP|WP)[$Z]?|EX|P[a-z0-9-]*",
    "DET": r"[PW]?DT|[DT][a-z0-9-]*",
    "ADP": r"IN|S[a-z0-9-]*",
    "NUM": r"CD|M[a-z0-9-]*",
    "SCONJ": r"Cs[a-z0-9-]*",
    "CCONJ": r"CC|CONJ|C[a-z0-9-]*",
    "PART": r"RP|TO|POS|PRT|Q[a-z0-9-]*",
    "INTJ": r"UH|I",
    "PUNCT": r"SENT|Z|-[LR]RB-|[^\w\s]+",
    "X": r"FW|LS|[XY][a-z]?",
}
_PRAGUE_TAG_LENGTH = 15


@lru_cache(maxsize=8192)
def universal_tag(tag: str) -> str:
    """The UD tag for a UD, Penn or MULTEXT-East one. Any other counts as no tag, which hides no hit."""
    if len(tag) == _PRAGUE_TAG_LENGTH:  # looks like MULTEXT-East, but D is an adverb and R a preposition
        return ""
    if tag.upper() in TAGS:
        return tag.upper()
    return next((name for name, pattern in _PATTERNS.items() if re.fullmatch(pattern, tag)), "")
