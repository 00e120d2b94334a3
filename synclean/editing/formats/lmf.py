"""Changes to a WN-LMF file. A moved or corrected sense keeps its id, and so its relations."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from synclean.editing.formats import Place, WordnetFile
from synclean.editing.formats.lmf_entries import Entries
from synclean.editing.formats.lmf_resource import SYNSETS, Resource
from synclean.editing.plan import Change, PendingChanges, Plan
from synclean.editing.xmledits import XmlEditor, element, lines_at
from synclean.errors import bad_file
from synclean.io.xmlspans import Node
from synclean.wordnet.formats.lmf import ENTRIES
from synclean.wordnet.model import Synset, canonical_id


def locate(file: WordnetFile) -> Iterator[Place]:
    resource = Resource(file)
    lemmas = {sense: lemma for _, _, lemma, sense in resource.senses()}
    for (sense, lemma), line in zip(lemmas.items(), lines_at(resource.editor.document, lemmas), strict=True):
        yield Place(sense.get("synset"), lemma.get("writtenForm"), line)


def with_confidence(file: WordnetFile, confidences: Mapping[tuple[str, str], float]) -> bytes:
    """`confidences` are by canonical synset id and literal."""
    resource = Resource(file)
    for _, _, lemma, sense in resource.senses():
        if (value := confidences.get((canonical_id(sense.get("synset")), lemma.get("writtenForm")))) is not None:
            resource.editor.set_attribute(sense, "confidenceScore", str(round(value, 4)))
    return resource.editor.result()


def edit(file: WordnetFile, plan: Plan) -> bytes:
    resource, pending = Resource(file), PendingChanges(plan)
    if misplaced := next((lemma for lemma in resource.lemmas.values() if lemma.all("Sense")), None):
        problem = "a file with <Sense> inside <Lemma> cannot be rewritten; put each <Sense> after its </Lemma>"
        raise bad_file(file.path, problem, resource.editor.document.line_of(misplaced.start))
    changes = {
        sense: change
        for _, _, lemma, sense in resource.senses()
        if (change := pending.take(sense.get("synset"), lemma.get("writtenForm")))
    }
    removed = {sense.get("id") for sense, change in changes.items() if not change.target} - {""}
    for lexicon in resource.lexicons:
        _forget_senses(resource.editor, lexicon, removed)
    for sense, change in changes.items():
        if change.target:
            resource.editor.set_attribute(sense, "confidenceScore", None)  # it was about the pair as it stood
        if change.target and change.moves:
            resource.editor.set_attribute(sense, "synset", change.target.id)
    entries = Entries(resource, changes, removed)
    lexicons = {sense.get("synset"): lexicon for lexicon, _, _, sense in resource.senses()} if plan.additions else {}
    added = [
        entries.add(lexicons.get(synset.id, resource.entries[-1][0]), synset, literal)
        for synset, literal in plan.additions
    ]
    entries.update()
    _update_synsets(resource, _member_changes(resource, changes, added, entries.entry_ids), plan.created)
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


class _Member(NamedTuple):
    """The two ids that a `members` list may name a literal by. Open English Wordnet lists entries, most list senses."""

    sense: str
    entry: str


@dataclass
class _MemberChanges:
    """How one synset's `members` list changes."""

    replaced: dict[str, str] = field(default_factory=dict)  # by a listed id; empty for one that leaves
    arriving: list[_Member] = field(default_factory=list)

    def applied_to(self, listed: list[str], lists_entries: bool) -> list[str]:
        members = [self.replaced.get(member, member) for member in listed]
        members += [member.entry if lists_entries else member.sense for member in self.arriving]
        return list(filter(None, members))


def _member_changes(
    resource: Resource, changes: dict[Node, Change], added: list[Node], entry_ids: dict[Node, str]
) -> defaultdict[str, _MemberChanges]:
    by_synset: defaultdict[str, _MemberChanges] = defaultdict(_MemberChanges)
    for _, entry, _, sense in resource.senses():
        if not (change := changes.get(sense)):
            continue
        member = _Member(sense.get("id"), entry_ids.get(sense, entry.get("id")))
        stays = change.target is change.synset
        replaced = by_synset[sense.get("synset")].replaced
        replaced[member.sense] = member.sense if stays else ""
        replaced.setdefault(entry.get("id"), member.entry if stays else "")
        if change.target and change.moves:
            by_synset[change.target.id].arriving.append(member)
    for sense in added:
        by_synset[sense.get("synset")].arriving.append(_Member(sense.get("id"), entry_ids[sense]))
    return by_synset


def _update_synsets(resource: Resource, changes: dict[str, _MemberChanges], created: list[Synset]) -> None:
    editor = resource.editor
    synsets = [synset for lexicon in resource.own for synset in lexicon.all(*SYNSETS)]
    sense_ids = {sense.get("id") for _, _, _, sense in resource.senses()}
    filled = {sense.get("synset") for _, _, _, sense in resource.senses()}
    first_list = next(filter(None, (synset.get("members").split() for synset in synsets)), [])

    def updated(synset_id: str, listed: list[str]) -> str | None:
        lists_entries = sense_ids.isdisjoint(listed or first_list)
        return " ".join(changes[synset_id].applied_to(listed, lists_entries)) or None

    for synset in (synset for synset in synsets if synset.get("id") in changes):
        listed = synset.get("members").split()
        # A synset that has senses and lists none must not get a list of only its new ones.
        if listed or (first_list and synset.tag == "Synset" and synset.get("id") not in filled):
            members = updated(synset.get("id"), listed)
            if (members or "").split() != listed:
                editor.set_attribute(synset, "members", members)
    last = resource.own[-1].all(*ENTRIES, *SYNSETS)[-1] if created else resource.own[-1]
    # A synset that is new to this language may be described already, by another language's lexicon.
    described = {synset.get("id") for lexicon in resource.lexicons for synset in lexicon.all(*SYNSETS)}
    for new in (new for new in created if new.id not in described):
        attributes = {"id": new.id, "ili": new.ili, "partOfSpeech": new.pos}
        if first_list:
            attributes["members"] = updated(new.id, []) or ""
        editor.insert_after(last, element("Synset", attributes))
