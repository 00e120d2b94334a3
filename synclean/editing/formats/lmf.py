"""Changes to a WN-LMF file. A moved or corrected sense keeps its id, and so its relations."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from synclean.editing.plan import Change, PendingChanges, Plan
from synclean.editing.xmledits import XmlEditor, element
from synclean.io.xmlspans import Node, XmlDocument
from synclean.text.languages import declared_language, same_language
from synclean.wordnet.formats.lmf import ENTRIES, LEXICONS
from synclean.wordnet.model import Synset, Wordnet, canonical_id, canonical_pos

_NEVER_CHANGED = ("SynsetRelation", "Example", "Count", "Tag", "Pronunciation")
_SYNSETS = ("Synset", "ExternalSynset")

_Word = tuple[Node, str, str]  # a lexicon, a written form and a part of speech


class _Resource:
    def __init__(self, path: Path, lang: str) -> None:
        document = XmlDocument(path, lang)
        self.editor = XmlEditor(document)
        self.lexicons = list(document.records(LEXICONS, _NEVER_CHANGED))
        in_language = [lex for lex in self.lexicons if same_language(declared_language(lex.get("language")), lang)]
        self.own = in_language or self.lexicons
        self.entries = [(lexicon, entry) for lexicon in self.own for entry in lexicon.all(*ENTRIES)]
        self.lemmas = {entry.get("id"): lemma for _, entry in self.entries for lemma in entry.all("Lemma")}

    def lemma_of(self, entry: Node) -> Node | None:
        """An extension's entry has its lemma in the base lexicon."""
        return next(iter(entry.all("Lemma")), self.lemmas.get(entry.get("id")))

    def senses(self) -> Iterator[tuple[Node, Node, Node, Node]]:
        """Each sense, after its lexicon, entry and lemma."""
        for lexicon, entry in self.entries:
            if lemma := self.lemma_of(entry):
                yield from ((lexicon, entry, lemma, sense) for sense in entry.all("Sense"))


def with_confidence(path: Path, wordnet: Wordnet, confidences: Mapping[tuple[str, str], float]) -> bytes:
    """`confidences` are by canonical synset id and literal."""
    resource = _Resource(path, wordnet.lang)
    for _, _, lemma, sense in resource.senses():
        if (value := confidences.get((canonical_id(sense.get("synset")), lemma.get("writtenForm")))) is not None:
            resource.editor.set_attribute(sense, "confidenceScore", str(round(value, 4)))
    return resource.editor.result()


def edit(path: Path, wordnet: Wordnet, plan: Plan) -> bytes:
    resource, pending = _Resource(path, wordnet.lang), PendingChanges(plan)
    changes = {
        sense: change
        for _, _, lemma, sense in resource.senses()
        if (change := pending.take(sense.get("synset"), lemma.get("writtenForm")))
    }
    removed = {sense.get("id") for sense, change in changes.items() if not change.target} - {""}
    for lexicon in resource.lexicons:
        _forget_senses(resource.editor, lexicon, removed)
    _update_synsets(resource, changes, plan.created)
    _Entries(resource, changes, removed).update()
    return resource.editor.result()


def _forget_senses(editor: XmlEditor, parent: Node, removed: set[str]) -> None:
    """Remove what refers to senses that are gone, apart from the lists of senses."""
    for node in parent.children:
        refers_to = {"SenseRelation": node.get("target"), "ExternalSense": node.get("id")}.get(node.tag)
        if refers_to in removed:
            editor.remove(node)
        elif node.get("sourceSense") in removed:
            editor.set_attribute(node, "sourceSense", None)
        _forget_senses(editor, node, removed)


def _update_synsets(resource: _Resource, changes: dict[Node, Change], created: list[Synset]) -> None:
    editor = resource.editor
    leaving = {sense.get("id") for sense, change in changes.items() if change.moves or not change.target}
    arriving: defaultdict[str, list[str]] = defaultdict(list)
    for sense, change in changes.items():
        if change.target:
            editor.set_attribute(sense, "confidenceScore", None)  # it was about the pair as it stood
        if change.target and change.moves:
            editor.set_attribute(sense, "synset", change.target.id)
            arriving[change.target.id].append(sense.get("id"))
    synsets = [synset for lexicon in resource.own for synset in lexicon.all(*_SYNSETS)]
    lists_members = any(synset.get("members") for synset in synsets)
    filled = {sense.get("synset") for _, _, _, sense in resource.senses()}
    for synset in synsets:
        listed = synset.get("members").split()
        if listed or (lists_members and synset.tag == "Synset" and synset.get("id") not in filled):
            members = [member for member in listed if member not in leaving] + arriving[synset.get("id")]
            if members != listed:
                editor.set_attribute(synset, "members", " ".join(members) or None)
    for new in created:
        attributes = {"id": new.id, "ili": "", "partOfSpeech": new.pos}
        attributes |= {"members": " ".join(arriving[new.id])} if lists_members else {}
        editor.insert_after(resource.own[-1].all(*ENTRIES, *_SYNSETS)[-1], element("Synset", attributes))


class _Entries:
    """Puts each sense into the entry of its new spelling and part of speech, and leaves no entry empty."""

    def __init__(self, resource: _Resource, changes: dict[Node, Change], removed: set[str]) -> None:
        self._resource, self._editor, self._changes, self._removed = resource, resource.editor, changes, removed
        self._ids = {entry.get("id") for _, entry in resource.entries}
        self._by_word = {
            _word(lexicon, lemma): entry
            for lexicon, entry in reversed(resource.entries)
            for lemma in entry.all("Lemma")
        }
        self._extended = {
            entry.get("id") for lexicon in resource.lexicons for entry in lexicon.all("ExternalLexicalEntry")
        }
        self._leaving: dict[Node, _Word | None] = {}  # senses, and the word that each goes to
        self._homes: dict[Node, tuple[Node, Node]] = {}  # their entries and lemmas

    def update(self) -> None:
        for lexicon, entry, lemma, sense in self._resource.senses():
            change = self._changes.get(sense)
            if change and (word := _destination(lexicon, lemma, change)) != _word(lexicon, lemma):
                self._leaving[sense], self._homes[sense] = word, (entry, lemma)
        touched = list(dict.fromkeys(entry for entry, _ in self._homes.values()))
        wanted = set(self._leaving.values())
        for lexicon, entry in self._resource.entries:
            if any(sense in self._leaving for sense in entry.children):
                self._respell_whole(lexicon, entry, wanted)
        self._update_frames()
        receivers = self._relocate()
        for entry in touched:
            is_empty = all(sense in self._leaving for sense in entry.all("Sense")) and entry not in receivers
            if is_empty and entry.get("id") not in self._extended:
                self._editor.remove(entry)

    def _respell_whole(self, lexicon: Node, entry: Node, wanted: set[_Word | None]) -> None:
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
        arrivals: defaultdict[_Word, list[Node]] = defaultdict(list)
        for sense, word in self._leaving.items():
            if word:
                editor.set_attribute(sense, "n", None)  # its rank among another word's senses
                arrivals[word].append(sense)
            else:
                editor.remove(sense)
        for word, senses in arrivals.items():
            if entry := self._by_word.get(word):
                receivers.add(entry)
                for sense in senses:
                    editor.insert_after(entry.all("Lemma", "Form", "Sense")[-1], editor.cut(sense))
            else:
                neighbour = self._homes[senses[0]][0]
                lemma = element("Lemma", {"writtenForm": word[1], "partOfSpeech": word[2] or "u"})
                indent = editor.break_before(senses[0])
                content = "".join(indent + xml for xml in (lemma, *map(editor.cut, senses)))
                content += editor.break_before(neighbour) if indent else ""
                editor.insert_after(neighbour, element("LexicalEntry", {"id": self._new_id(word)}, content))
        return receivers

    def _new_id(self, word: _Word) -> str:
        lexicon, spelling, pos = word
        stem = "-".join([lexicon.get("id"), re.sub(r"[^A-Za-z0-9À-ÖØ-öø-ÿ]+", "_", spelling), pos or "u"])
        new_id, number = stem, 1
        while new_id in self._ids:
            number += 1
            new_id = f"{stem}-{number}"
        self._ids.add(new_id)
        return new_id


def _word(lexicon: Node, lemma: Node) -> _Word:
    pos = lemma.get("partOfSpeech")
    return lexicon, lemma.get("writtenForm"), "a" if pos == "s" else pos


def _destination(lexicon: Node, lemma: Node, change: Change) -> _Word | None:
    if not change.target:
        return None
    pos = canonical_pos(change.target.pos) if change.moves else ""
    return lexicon, change.spelling, pos or _word(lexicon, lemma)[2]
