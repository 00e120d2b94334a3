"""From what a user names as a corpus to an open index, through the cache where it is not one yet."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from synclean.corpus import store
from synclean.corpus.corpus import Corpus
from synclean.io.cache import cached, files_fingerprint, fingerprint
from synclean.io.files import StrPath
from synclean.running.progress import Progress, no_progress
from synclean.text.languages import canonical_language

# An index folder, files, a folder of files, an NLTK corpus reader, or an open corpus.
CorpusSource = Corpus | StrPath | Sequence[StrPath] | Any

_READING_VERSION = 3  # Raise it when the same files would give another index, so that cached ones are built again.


def open_corpus(
    source: CorpusSource, lang: str = "", *, encoding: str = "", progress: Progress = no_progress
) -> Corpus:
    """Open an index. Files are indexed into the user's cache on first use, and again when they change.

    Args:
        source: An index folder, files, a folder of files, an NLTK corpus reader, or an open corpus.
        lang: The language of the text. An index knows its own.
        encoding: The encoding of files that are not in Unicode, such as `cp850`. By default it is detected.
        progress: Is told how far indexing has come.
    """
    lang = canonical_language(lang)
    if isinstance(source, list | tuple) and len(source) == 1:
        source = source[0]
    if isinstance(source, str | Path) and store.is_index(source):
        source = Corpus.open(source)
    corpus = source if isinstance(source, Corpus) else _index(source, lang, encoding, progress)
    corpus.require_language(lang)
    return corpus


def _index(source: Any, lang: str, encoding: str, progress: Progress) -> Corpus:
    from synclean.corpus.build import as_paths, build_index
    from synclean.corpus.formats.nltk_reader import is_nltk_reader
    from synclean.text.segmenters import segmenter_for

    if is_nltk_reader(source):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            build_index(source, folder, lang, progress=progress)
            return Corpus(*store.load(Path(folder), mapped=False))
    paths = as_paths(source)
    lang = lang or next((store.read_manifest(path)["lang"] for path in paths if store.is_index(path)), "")
    return cached(
        "corpora",
        name=fingerprint([path.resolve() for path in paths], lang),
        version=fingerprint(
            files_fingerprint(paths), store.FORMAT_VERSION, _READING_VERSION, encoding, segmenter_for(lang) is not None
        ),
        build=lambda entry: build_index(paths, entry / "index", lang, encoding=encoding, progress=progress),
        load=lambda entry: Corpus.open(entry / "index"),
    )
