"""Which entry of a WN-LMF file holds each sense that is moved, corrected or new."""

from collections import defaultdict

from synclean.editing.formats.lmf_resource import Resource
from synclean.editing.plan import Change
from synclean.editing.xmledits import element
from synclean.io.xmlspans import Node
from synclean.wordnet.model import Synset, canonical_pos

Word = tuple[Node, str, str]  # a lexicon, a written form and a part of speech


class Entries:
    """Puts each sense into the entry of its new spelling and part of speech, and leaves no entry empty."""

    def __init__(self, resource: Resource, changes: dict[Node, Change], removed: set[str]) -> None:
        self._resource, self._editor, self._changes, self._removed = resource, resource.editor, changes, removed
        self._by_word = {
            _word(lexicon, lemma): entry
            for lexicon, entry in reversed(resource.entries)
            for lemma in entry.all("Lemma")
        }
        self._extended = {
            entry.get("id") for lexicon in resource.lexicons for entry in lexicon.all("ExternalLexicalEntry")
        }
        self._leaving: dict[Node, Word | None] = {}  # senses, and the word that each goes to
        self._homes: dict[Node, tuple[Node, Node]] = {}  # their entries and lemmas
        self._new: dict[Node, Word] = {}  # senses that the file doesn't have yet
        self.entry_ids: dict[Node, str] = {}  # where each sense that is new, or left its entry, has gone

    def add(self, lexicon: Node, synset: Synset, literal: str) -> Node:
        """Make a sense for a new literal. `update` puts it in place."""
        prefix = lexicon.get("id")
        sense_id = self._resource.new_id(prefix, literal, synset.id.removeprefix(f"{prefix}-"))
        sense = Node("Sense", {"id": sense_id, "synset": synset.id}, start=0)
        self._new[sense] = lexicon, literal, synset.part_of_speech or "u"
        return sense

    def update(self) -> None:
        for lexicon, entry, lemma, sense in self._resource.senses():
            change = self._changes.get(sense)
            if change and (word := _destination(lexicon, lemma, change)) != _word(lexicon, lemma):
                self._leaving[sense], self._homes[sense] = word, (entry, lemma)
        touched = list(dict.fromkeys(entry for entry, _ in self._homes.values()))
        wanted = {*self._leaving.values(), *self._new.values()}
        for lexicon, entry in self._resource.entries:
            if any(sense in self._leaving for sense in entry.children):
                self._respell_whole(lexicon, entry, wanted)
        self._update_frames()
        receivers = self._relocate()
        for entry in touched:
            is_empty = all(sense in self._leaving for sense in entry.all("Sense")) and entry not in receivers
            if is_empty and entry.get("id") not in self._extended:
                self._editor.remove(entry)

    def _respell_whole(self, lexicon: Node, entry: Node, wanted: set[Word | None]) -> None:
        """If all that is left of an entry takes one new spelling, only its lemma changes."""
        kept = [sense for sense in entry.all("Sense") if self._leaving.get(sense, True)]
        words = {self._leaving.get(sense) for sense in kept}
        if len(words) != 1 or not (word := words.pop()) or word in self._by_word or entry.get("id") in self._extended:
            return
        for lemma in entry.all("Lemma"):
            if word[2] == _word(lexicon, lemma)[2] and _word(lexicon, lemma) not in wanted:
                self._editor.set_attribute(lemma, "writtenForm", word[1])
                if entry.get("index"):
                    self._editor.set_attribute(entry, "index", word[1].lower().replace(" ", "_"))
                self._by_word[word] = entry
                for sense in kept:
                    del self._leaving[sense]

    def _update_frames(self) -> None:
        left = {sense.get("id") for sense in self._leaving}
        holders = [(lexicon, self._removed) for lexicon in self._resource.lexicons]
        for holder, gone in [*holders, *((entry, left) for _, entry in self._resource.entries)]:
            for frame in holder.all("SyntacticBehaviour"):
                listed = frame.get("senses").split()
                kept = [sense for sense in listed if sense not in gone]
                if listed and not kept and not frame.get("id"):  # with no list it would hold for every sense
                    self._editor.remove(frame)
                elif kept != listed:
                    self._editor.set_attribute(frame, "senses", " ".join(kept) or None)

    def _relocate(self) -> set[Node]:
        """Returns the entries that get a sense."""
        editor, receivers = self._editor, set()
        arrivals: defaultdict[Word, list[Node]] = defaultdict(list)
        for sense, word in self._leaving.items():
            if word:
                editor.set_attribute(sense, "n", None)  # its rank among another word's senses
                arrivals[word].append(sense)
            else:
                editor.remove(sense)
        for sense, word in self._new.items():
            arrivals[word].append(sense)
        last_entries = dict(self._resource.entries)
        for word, senses in arrivals.items():
            texts = [
                element("Sense", sense.attributes) if sense in self._new else editor.cut(sense) for sense in senses
            ]
            if entry := self._by_word.get(word):
                receivers.add(entry)
                entry_id, last = entry.get("id"), entry.all("Lemma", "Form", "Sense")[-1]
                for xml in texts:
                    editor.insert_after(last, xml)
            else:
                neighbour = last_entries[word[0]] if senses[0] in self._new else self._homes[senses[0]][0]
                entry_id = self._insert_entry(neighbour, word, texts)
            self.entry_ids.update(dict.fromkeys(senses, entry_id))
        return receivers

    def _insert_entry(self, neighbour: Node, word: Word, senses: list[str]) -> str:
        """Write a new entry after another, in that one's layout. Returns its id."""
        editor = self._editor
        lexicon, spelling, pos = word
        entry_id = self._resource.new_id(lexicon.get("id"), spelling, pos or "u")
        lemma = element("Lemma", {"writtenForm": spelling, "partOfSpeech": pos or "u"})
        indent = editor.break_before(neighbour.children[-1]) if neighbour.children else ""
        content = "".join(indent + xml for xml in (lemma, *senses))
        if indent:
            content += editor.break_before(neighbour)
        editor.insert_after(neighbour, element("LexicalEntry", {"id": entry_id}, content))
        return entry_id


def _word(lexicon: Node, lemma: Node) -> Word:
    pos = lemma.get("partOfSpeech")
    return lexicon, lemma.get("writtenForm"), "a" if pos == "s" else pos


def _destination(lexicon: Node, lemma: Node, change: Change) -> Word | None:
    if not change.target:
        return None
    pos = canonical_pos(change.target.pos) if change.moves else ""
    return lexicon, change.spelling, pos or _word(lexicon, lemma)[2]
