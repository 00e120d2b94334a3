"""The source and the references that the user named: read once, cached, and never allowed to vouch for a copy."""

import os
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from threading import Lock

import numpy as np

from synclean.checking.combined.concept_building import build_concepts
from synclean.checking.combined.concepts import Concepts
from synclean.checking.combined.survey import Survey
from synclean.errors import bad_file
from synclean.io.cache import cached, files_fingerprint
from synclean.io.files import files_in
from synclean.running.progress import Progress, no_progress
from synclean.text.languages import same_language
from synclean.text.sounds import as_array
from synclean.wordnet.database import is_specifier, lexicon_fingerprint
from synclean.wordnet.loading import WordnetSource, load_wordnet
from synclean.wordnet.model import Wordnet

_VERSION = "4"
_NO_WORDNETS = ("readme", "license", "licence", "citation", "changes", "changelog")  # as OMW ships them
_COPY = 0.5  # the share of pairs in common from which one wordnet is taken for a copy of the other
_FEWEST_TO_COMPARE = 8  # pairs
_COMPARED_SYNSETS = 5_000


class Background:
    """Safe to share between threads."""

    def __init__(self, source: WordnetSource | None, references: Sequence[WordnetSource]) -> None:
        self._source = source
        self._references = [each for reference in references for each in _unfolded(reference)]
        if all(map(_is_named, self._references)):
            names = {(Path(name).name, name) for name in map(_full_name, self._references)}
            self._references = [name for _, name in sorted(names)]
        self._lock = Lock()
        self._remembered = lru_cache(4)(self._concepts)

    def concepts(
        self, with_source: bool = True, without: Sequence[int] = (), progress: Progress = no_progress
    ) -> Concepts:
        """From the source, and from the references but those in these places."""
        with self._lock:
            self._progress = progress
            try:
                return self._remembered(with_source and self._source is not None, tuple(without))
            finally:
                self._progress = no_progress

    def _concepts(self, with_source: bool, without: tuple[int, ...]) -> Concepts:
        source = self._source if with_source else None
        references = [each for place, each in enumerate(self._references) if place not in without]

        def read_references() -> Iterator[Wordnet]:
            for done, reference in enumerate(references):
                self._progress("Reading the references", done, len(references))
                yield load_wordnet(reference)

        def build() -> Concepts:
            self._progress("Reading the source", 0, 0)
            return build_concepts(None if source is None else load_wordnet(source), read_references(), self._progress)

        given = references if source is None else [source, *references]
        if not given or not all(_is_named(each) for each in (self._source or "", *self._references)):
            return build()
        # All selections but the full one share an entry, so that no run of requests can fill the disk.
        is_full = not without and source is self._source
        name = f"{is_full} {self._source and _full_name(self._source)} {self._references}"
        version = " ".join([_VERSION, str(with_source), *map(_fingerprint, given)])
        return cached("concepts", name, version, lambda folder: build().save(folder), Concepts.load)


def _is_named(wordnet: WordnetSource) -> bool:
    return isinstance(wordnet, str | os.PathLike)


def _is_lexicon(name: WordnetSource) -> bool:
    return isinstance(name, str) and not Path(name).exists() and is_specifier(name)


def _full_name(name: WordnetSource) -> str:
    return str(name) if _is_lexicon(name) else str(Path(str(name)).resolve())


def _fingerprint(name: WordnetSource) -> str:
    return lexicon_fingerprint(str(name)) if _is_lexicon(name) else files_fingerprint([str(name)])


def _unfolded(reference: WordnetSource) -> Sequence[WordnetSource]:
    """The wordnets in a folder of references. A WNDB folder is one wordnet."""
    if not _is_named(reference) or not (folder := Path(str(reference))).is_dir() or any(folder.glob("data.noun*")):
        return [reference]
    files = [file for file in files_in(folder) if not file.name.lower().startswith(_NO_WORDNETS)]
    if not files:
        raise bad_file(folder, "the folder has no wordnets")
    return files


def copies_among_references(survey: Survey, lang: str) -> list[int]:
    """The places of the references that have most of the wordnet's pairs, or may have, being in its language."""
    concepts, literals = survey.concepts, survey.counted.literals
    nodes = np.array(sorted(node for node in survey.synset_at if node < concepts.none), np.int64)
    nodes = nodes[:: len(nodes) // _COMPARED_SYNSETS + 1]
    own, theirs, source = literals.cells(nodes), concepts.translations.cells(nodes), concepts.words.cells(nodes)
    pairs = set(zip(own.owners.tolist(), as_array(survey.keys)[own.columns].tolist(), strict=True))
    # Names and Latin terms are the same in every language.
    universal = set(zip(source.owners.tolist(), concepts.word_keys[source.columns].tolist(), strict=True))
    if len(pairs & universal) > _COPY * len(pairs):
        universal = set()
    keys = map(concepts.translation_keys.__getitem__, theirs.columns.tolist())
    their_pairs = list(zip(theirs.owners.tolist(), keys, strict=True))
    count, reference_of = len(concepts.reference_names), concepts.reference_of[theirs.columns]
    telling = np.array([pair not in universal for pair in their_pairs], bool)
    shared = np.bincount(reference_of, telling & np.array([pair in pairs for pair in their_pairs], bool), count)
    own_count = concepts.covered[nodes[[owner for owner, _ in pairs - universal]]].sum(axis=0)
    comparable = np.minimum(own_count, np.bincount(reference_of, telling, count))
    return [
        place
        for place, theirs_lang in enumerate(concepts.reference_langs)
        if (
            shared[place] >= _COPY * comparable[place]
            if comparable[place] >= _FEWEST_TO_COMPARE
            else lang and theirs_lang and same_language(lang, theirs_lang)
        )
    ]
