"""A WN-LMF file, opened for changing."""

import re
from collections.abc import Iterator
from functools import cached_property

from synclean.editing.formats import WordnetFile
from synclean.editing.xmledits import XmlEditor
from synclean.io.xmlspans import Node, XmlDocument
from synclean.text.languages import declared_language, same_language
from synclean.wordnet.formats.lmf import ENTRIES, LEXICONS

SYNSETS = ("Synset", "ExternalSynset")

_NEVER_CHANGED = ("SynsetRelation", "Example", "Count", "Tag", "Pronunciation")


class Resource:
    """The file's lexicons, and the editor that collects the changes to them."""

    def __init__(self, file: WordnetFile) -> None:
        document = XmlDocument(*file)
        self.editor = XmlEditor(document)
        self.lexicons = list(document.records(LEXICONS, _NEVER_CHANGED))
        in_language = [lex for lex in self.lexicons if same_language(declared_language(lex.get("language")), file.lang)]
        self.own = in_language or self.lexicons
        self.entries = [(lexicon, entry) for lexicon in self.own for entry in lexicon.all(*ENTRIES)]
        self.lemmas = {entry.get("id"): lemma for _, entry in self.entries for lemma in entry.all("Lemma")}
        self._numbers: dict[str, int] = {}

    def lemma_of(self, entry: Node) -> Node | None:
        """An extension's entry has its lemma in the base lexicon."""
        return next(iter(entry.all("Lemma")), self.lemmas.get(entry.get("id")))

    def senses(self) -> Iterator[tuple[Node, Node, Node, Node]]:
        """Each sense, after its lexicon, entry and lemma."""
        for lexicon, entry in self.entries:
            if lemma := self.lemma_of(entry):
                senses = lemma.all("Sense") if lemma in entry.children else []  # as in an older OpenWordnet-PT
                yield from ((lexicon, entry, lemma, sense) for sense in senses + entry.all("Sense"))

    def new_id(self, *parts: str) -> str:
        """An id that the file doesn't have yet, such as `petit-point_d_eau-n`."""
        stem = "-".join(re.sub(r"[^-A-Za-z0-9À-ÖØ-öø-ÿ]+", "_", part) for part in parts)
        new_id = stem
        while new_id in self._ids:
            # All the words of another script have one stem, so the count goes on from where it was.
            self._numbers[stem] = self._numbers.get(stem, 1) + 1
            new_id = f"{stem}-{self._numbers[stem]}"
        self._ids.add(new_id)
        return new_id

    @cached_property
    def _ids(self) -> set[str]:
        children = [child for lexicon in self.lexicons for child in lexicon.children]
        return {node.get("id") for child in children for node in (child, *child.children)}
