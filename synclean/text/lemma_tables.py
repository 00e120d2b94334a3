"""simplemma's dictionaries as memory-mapped tables in the user's cache.

simplemma unpacks a dictionary in every process, which for Polish or Finnish takes two seconds and half a gigabyte.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import simplemma
from simplemma.strategies import DefaultDictionaryFactory, DictionaryFactory

from synclean.io.cache import cached
from synclean.numeric.arrays import mapped_arrays, save_arrays
from synclean.numeric.strings import SearchableStrings, Strings, pack_searchable_strings, pack_strings

_VERSION = "1"


class LemmaTable(Mapping[str, str]):
    """From each form that the dictionary has to its lemma: `rives` gives `rive`."""

    def __init__(self, folder: Path) -> None:
        arrays = mapped_arrays(folder)
        self._forms, self._lemmas = SearchableStrings("form", arrays), Strings("lemma", arrays)

    def get(self, form: str, default: Any = None) -> Any:
        number = self._forms.number_of(form)
        return default if number is None else self._lemmas[number]

    def __getitem__(self, form: str) -> str:
        if (lemma := self.get(form)) is None:
            raise KeyError(form)
        return lemma

    def __iter__(self) -> Iterator[str]:
        return iter(self._forms.first(len(self)))

    def __len__(self) -> int:
        return len(self._forms)


@lru_cache(maxsize=64)
def lemma_table(code: str) -> Mapping[str, str]:
    """The dictionary of a language, by simplemma's code for it."""
    try:
        version = f"{_VERSION} {simplemma.__version__}"
        return cached("lemmas", code, version, lambda folder: _save(_unpacked(code), folder), LemmaTable)
    except OSError:  # Indexing and the published method also work for a user who cannot write to a cache.
        return _unpacked(code)


class LemmaTables(DictionaryFactory):
    """Hands these tables to simplemma's strategies."""

    get_dictionary = staticmethod(lemma_table)


def _unpacked(code: str) -> Mapping[str, str]:
    return DefaultDictionaryFactory(cache_max_size=0).get_dictionary(code)


def _save(dictionary: Mapping[str, str], folder: Path) -> None:
    # simplemma holds the words in UTF-8. Taking them so, where it lets us, is five times as fast.
    encoded = getattr(dictionary, "_dict", None) or {
        form.encode(): lemma.encode() for form, lemma in dictionary.items()
    }
    save_arrays(folder, pack_searchable_strings("form", b"\n".join([*encoded, b""])))
    save_arrays(folder, pack_strings("lemma", b"\n".join([*encoded.values(), b""])))
