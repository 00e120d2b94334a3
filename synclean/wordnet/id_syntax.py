"""The ways in which people write a synset's id, and what each says without any table."""

import re
from functools import lru_cache
from typing import NamedTuple

CONCEPTS_IN_3_0 = 117_659  # the ILIs i1 to i117659 number WordNet 3.0's synsets

# Satellite adjectives are adjectives. DEBVisDic writes `b` for adverbs; sense keys and SQL editions write digits.
_POS_MARKS = dict(zip("nvasrb12345", "nvaarrnvara", strict=True))
_LAST_ILI_OF_POS = {"a": 18_156, "r": 21_777, "v": 35_544, "n": CONCEPTS_IN_3_0}

# A short number needs a separator to pass for an offset: `s12` and `a1001` are somebody's own ids.
_OFFSETS = [
    re.compile(pattern, re.IGNORECASE | re.ASCII)
    for pattern in (
        r"(?P<prefix>.*\D|)(?P<digits>\d{4,8})[-_.#:](?P<pos>[nvasrb])",  # 9213565-n, eng-30-09213565-n
        r"(?P<prefix>.*\D|)(?P<digits>\d{8})(?P<pos>[nvasr])",  # wn:09213565n
        r"(?P<prefix>.*[\W_]|)(?P<pos>[nvasr])[-_.#:](?P<digits>\d{4,8})",  # n#09213565
        r"(?P<prefix>.*[\W_]|)(?P<pos>[nvar]|s(?=\d{8}))(?P<digits>\d{6,8})",  # n09213565
        r"(?P<prefix>.*\D|)(?P<pos>[1-4])(?P<digits>[01]\d{7})(?:-[nvasr])?",  # 109213565
        r"(?P<prefix>.*\D(?=\d{8})|)(?P<digits>\d{4,8})(?P<pos>)",  # 09213565, whose part of speech is elsewhere
    )
]
_PREFIX_WITHOUT_VERSION = re.compile(r"|p?wn[-_:]?|omw-[a-z]+(-[a-z]+)?-")
_PREFIX_OF_3_1 = re.compile(r"(.*[/:])?o?ewn-")
_PREFIX_WITH_VERSION = re.compile(r"\D+([123])\.?([0-7])(?:\.?(1))?[-_:/]")  # ENG20-, eng-30-, omw-en171-, wn3.1:
_RELEASES = {"1.5", "1.6", "1.7", "1.7.1", "2.0", "2.1", "3.0", "3.1"}
_ENGLISH = re.compile(r"(^|[^a-z])(eng?|p?wn|ili|wordnet)[^a-z]*$")

_ILI = re.compile(r"(?:ili:|https?://\S+/)?i([1-9]\d{0,8})", re.IGNORECASE | re.ASCII)
_NAME = re.compile(r"(\S+)\.([nvasr])\.([0-9]{1,2})", re.IGNORECASE)
_SENSE_KEY = re.compile(r"([^\s%]+)%([1-5]):(\d\d:\d\d(?::\S*)?)")
_ESCAPED_SENSE_KEY = re.compile(r"o?ewn-(\S+)__([1-5])\.(\d\d\.\d\d)\.(\S*)\.(\d*)")
_ESCAPES = {
    **{"-apos-": "'", "-sol-": "/", "-plus-": "+", "-excl-": "!", "-comma-": ",", "-colon-": ":", "-sp-": "_"},
    **{"-ap-": "'", "-sl-": "/", "-pl-": "+", "-ex-": "!", "-cm-": ",", "-cn-": ":", "--": "-"},
}
_ESCAPE = re.compile("|".join(_ESCAPES))
_ADJECTIVE_MARKER = re.compile(r"\((a|p|ip)\)")


class Offset(NamedTuple):
    """An id that may be a position in one of WordNet's data files."""

    prefix: str
    version: str | None  # that the prefix states; empty if it states none, and None for a project's own, as `petit-`
    digits: str  # all eight
    pos: str

    @property
    def plain(self) -> str:
        """The usual spelling, as in `09213565-n`."""
        return f"{self.digits}-{self.pos}" if self.pos else self.digits


def is_plain_offset(synset_id: str) -> bool:
    """Whether the id is spelled like `09213565-n`, as nearly all are."""
    return len(synset_id) == 10 and synset_id[8] == "-" and synset_id[9] in "nvar" and synset_id[:8].isdecimal()


def parse_offset(synset_id: str) -> Offset | None:
    """The parts of an id such as `ENG20-08639924-n` or `n#9213565`; None for an id of another kind."""
    if is_plain_offset(synset_id[-10:]) and not synset_id[-11:-10].isdecimal():
        prefix, digits, pos = synset_id[:-10], synset_id[-10:-2], synset_id[-1]
    elif found := next(filter(None, (pattern.fullmatch(synset_id) for pattern in _OFFSETS)), None):
        prefix, digits, pos = found["prefix"], found["digits"], _POS_MARKS.get(found["pos"].lower(), "")
    else:
        return None
    version = _version_in_prefix(prefix)
    if version is None and len(digits) < 8:
        return None  # `odenet-1740-n` is a serial number.
    return Offset(prefix, version, digits.zfill(8), pos)


@lru_cache(maxsize=256)
def _version_in_prefix(prefix: str) -> str | None:
    prefix = prefix.lower()
    if _PREFIX_WITHOUT_VERSION.fullmatch(prefix):
        return ""
    if _PREFIX_OF_3_1.fullmatch(prefix):
        return "3.1"
    if found := _PREFIX_WITH_VERSION.fullmatch(prefix):
        version = ".".join(filter(None, found.groups()))
        # `spa-30-` follows WordNet 3.0, but `TUR20-` may be the second release of a Turkish wordnet.
        if version == "3.0" or (version in _RELEASES and _ENGLISH.search(prefix)):
            return version
    return None


def parse_ili(text: str) -> int:
    """The number in an ILI such as `i85041`, or 0 for any other text."""
    found = _ILI.fullmatch(text.strip())
    return int(found[1]) if found else 0


def parse_name(synset_id: str) -> str:
    """The usual spelling of a name such as `Bank.n.1`, which is `bank.n.01`; empty for an id of another kind."""
    found = _NAME.fullmatch(synset_id)
    return f"{found[1]}.{found[2]}.{found[3].zfill(2)}".lower() if found else ""


def parse_sense_key(synset_id: str) -> str:
    """`bank%1:17:01` for `bank%1:17:01::` or `oewn-bank__1.17.01..`; empty for an id of another kind."""
    if found := _ESCAPED_SENSE_KEY.fullmatch(synset_id):
        lemma, head = (_ESCAPE.sub(lambda escape: _ESCAPES[escape[0]], found[part]) for part in (1, 4))
        synset_id = f"{lemma}%{found[2]}:{found[3].replace('.', ':')}:{head}:{found[5]}"
    if not _SENSE_KEY.fullmatch(synset_id):
        return ""
    return _ADJECTIVE_MARKER.sub("", synset_id).rstrip(":").lower()


def pos_in_id(synset_id: str) -> str:
    """`n`, `v`, `a` or `r` where an id or ILI implies it; else empty."""
    if is_plain_offset(synset_id[-10:]):
        return synset_id[-1]
    if not (synset_id := synset_id.strip()):
        return ""
    if ili := parse_ili(synset_id):
        return next((pos for pos, last in _LAST_ILI_OF_POS.items() if ili <= last), "")
    if name := parse_name(synset_id):
        return _POS_MARKS[name[-4]]
    if sense_key := parse_sense_key(synset_id):
        return _POS_MARKS[sense_key.partition("%")[2][0]]
    offset = parse_offset(synset_id)
    return offset.pos if offset else ""


def canonical_id(synset_id: str) -> str:
    """One spelling for ids of one kind that name one synset.

    `9213565-n` and `n09213565` are `09213565-n`, and a satellite adjective's `-s` is `-a`. A prefix stays.
    """
    synset_id = synset_id.strip()
    if is_plain_offset(synset_id[-10:]):
        return synset_id
    if offset := parse_offset(synset_id):
        return offset.prefix + offset.plain
    return parse_name(synset_id) or synset_id
