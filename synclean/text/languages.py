"""Language codes: one canonical code for each language, whatever a file calls it."""

from functools import lru_cache

import langcodes

from synclean.errors import InputError

# Separate codes whose texts and wordnets serve each other.
_SHARED_CODE = {"hr": "hbs", "sr": "hbs", "bs": "hbs", "sh": "hbs", "no": "nb", "fil": "tl", "qcn": "zh"}
_UNSPACED_SCRIPTS = {"Hans", "Hant", "Hani", "Jpan", "Thai", "Laoo", "Khmr", "Mymr", "Tibt"}


@lru_cache(maxsize=256)
def canonical_language(tag: str) -> str:
    """The shortest code of the language: `fra` and `fr-CA` are `fr`, `cmn` is `zh`. No tag stays none."""
    if not (tag := tag.strip()):
        return ""
    try:
        language = langcodes.get(langcodes.standardize_tag(tag, macro=True)).language
    except ValueError:
        language = None
    if not language or not langcodes.tag_is_valid(language):
        raise InputError(f"{tag[:40]!r} is no language code; use one such as fr, slv or pt-BR", "lang")
    return language


def declared_language(tag: str) -> str:
    """The language that a file's header names, or none if the header holds something else."""
    try:
        return canonical_language(tag)
    except InputError:
        return ""


def shared_code(lang: str) -> str:
    """The code under which a language's resources go: Croatian and Serbian share `hbs`."""
    return _SHARED_CODE.get(lang, lang)


def same_language(one: str, other: str) -> bool:
    return shared_code(canonical_language(one)) == shared_code(canonical_language(other))


@lru_cache(maxsize=256)
def script_of(lang: str) -> str:
    return langcodes.get(_SHARED_CODE["qcn"] if lang == "qcn" else lang or "und").maximize().script or ""


def written_without_spaces(lang: str) -> bool:
    return script_of(lang) in _UNSPACED_SCRIPTS
