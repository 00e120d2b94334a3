"""The source, references and dictionaries that a user named or has installed."""

from collections.abc import Sequence
from functools import cached_property
from threading import RLock

import numpy as np

from synclean.io.files import StrPath
from synclean.knowledge import describing
from synclean.knowledge.bilingual import Bilingual, read_bilingual
from synclean.knowledge.inputs import listed, reference_inputs, source_input
from synclean.knowledge.roles import Sample, guess_language, roles_of
from synclean.knowledge.selection import Dictionary, Foreign, Selection
from synclean.knowledge.store import Tables, tables_of
from synclean.running.progress import Progress, no_progress
from synclean.text.keys import literal_key
from synclean.text.languages import same_language
from synclean.text.lemmas import capitalises_nouns
from synclean.wordnet.ids import numbering_of
from synclean.wordnet.loading import WordnetSource
from synclean.wordnet.model import Synset

_SAMPLED_SYNSETS = 2_000
_FEWEST_NOUNS = 3


class Knowledge:
    """Reads its inputs when they are first needed, and is safe to share between threads.

    Args:
        source: The wordnet that others were translated from. By default it is the installed English one.
        references: Wordnets, or folders of them. By default they are all the installed ones.
        dictionaries: Files of bilingual dictionaries with the source's language.
        encoding: That of dictionaries which are not in Unicode. By default it is detected.

    `"none"` turns the source or the references off.
    """

    def __init__(
        self,
        source: WordnetSource | None = None,
        references: WordnetSource | Sequence[WordnetSource] | None = None,
        dictionaries: StrPath | Sequence[StrPath] | None = None,
        encoding: str = "",
    ) -> None:
        self._given_source, self._given_references = source, references
        self._dictionary_files = listed(dictionaries or ())
        self._encoding = encoding
        self._lock = RLock()
        self._tables: dict[bool, Tables] = {}
        self._bilingual: dict[str, Bilingual] = {}

    def prepare(self, progress: Progress = no_progress) -> None:
        """Read the source and references now, and keep their tables in the cache."""
        self.tables(progress)

    def tables(self, progress: Progress = no_progress, with_source: bool = True) -> Tables:
        with self._lock:
            if with_source not in self._tables:
                source = source_input(self._given_source) if with_source else None
                references, skipped = reference_inputs(self._given_references)
                tables = tables_of(source, references, progress)
                self._tables[with_source] = tables._replace(remarks=[*skipped, *tables.remarks])
            return self._tables[with_source]

    def language_of(self, synsets: Sequence[Synset], progress: Progress = no_progress) -> str:
        """The language that the references suggest for these synsets' literals, or none."""
        concepts, references, _ = self.tables(progress)
        keys = sorted({literal_key(literal) for synset in synsets for literal in synset.literals})
        return guess_language(keys[:: len(keys) // _SAMPLED_SYNSETS + 1], concepts, references)

    def select(
        self,
        synsets: Sequence[Synset],
        lang: str,
        progress: Progress = no_progress,
        *,
        among: Sequence[int] | None = None,
    ) -> Selection:
        """Tie a wordnet's synsets to concepts, and give what may speak about them.

        Args:
            synsets: The wordnet. With none, the selection is for any word or lone synset of the language.
            lang: Its language, as a canonical code.
            progress: Is told how far reading has come.
            among: The places of the only references to use, for measuring what each is worth.
        """
        concepts, references, remarks = self.tables(progress)
        if lang and concepts.source_lang and same_language(lang, concepts.source_lang):
            concepts, references, remarks = self.tables(progress, with_source=False)
            remarks = [*remarks, describing.SOURCE_IN_SAME_LANGUAGE]
        numbering = numbering_of(synsets)
        tied = [concepts.find(synset, numbering) for synset in synsets]
        usable = range(len(references.listed)) if among is None else among
        roles = roles_of(_sample(synsets, tied, concepts.none, lang), lang, concepts, references, usable)
        bilingual = self._bilingual_for(lang, progress)
        return Selection(
            lang,
            _capitalises_nouns(synsets, lang),
            numbering,
            tied,
            concepts,
            Foreign(references, roles.foreign, roles.compared),
            Dictionary(references, roles.own_language, lang),
            bilingual.translations,
            describing.evidence(concepts, references, roles, bilingual.names),
            [*remarks, *bilingual.remarks, *describing.remarks(synsets, tied, concepts, references, roles)],
        )

    def _bilingual_for(self, lang: str, progress: Progress) -> Bilingual:
        with self._lock:
            if lang not in self._bilingual:
                concepts = self.tables(progress).concepts
                self._bilingual[lang] = read_bilingual(self._dictionary_files, lang, self._encoding, concepts, progress)
            return self._bilingual[lang]

    @cached_property
    def lacks_defaults(self) -> bool:
        """Whether the source or the references were left to the defaults, and none is installed."""
        concepts, references, _ = self.tables()
        lacks_source = self._given_source is None and not concepts.source_name
        return lacks_source or (self._given_references is None and not references.listed)


def _capitalises_nouns(synsets: Sequence[Synset], lang: str) -> bool:
    """Where the language is not known, the wordnet's own habit tells."""
    if lang:
        return capitalises_nouns(lang) or lang == "gsw"
    nouns = [word for synset in synsets if synset.part_of_speech in ("n", "") for word in synset.literals]
    return len(nouns) >= _FEWEST_NOUNS and sum(word[:1].isupper() for word in nouns) > 0.8 * len(nouns)


def _sample(synsets: Sequence[Synset], tied: Sequence[int], none: int, lang: str) -> Sample:
    places = sorted((place for place, concept in enumerate(tied) if concept != none), key=tied.__getitem__)
    places = places[:: len(places) // _SAMPLED_SYNSETS + 1]
    concepts = [tied[place] for place in places for _ in synsets[place].literals]
    keys = [literal_key(literal, lang) for place in places for literal in synsets[place].literals]
    return Sample(np.array(concepts, np.int64), keys, sum(len(synset.literals) for synset in synsets))
