"""Changes to a DEBVisDic file."""

import re
from collections import defaultdict
from collections.abc import Iterator
from xml.sax.saxutils import escape

from synclean.editing.formats import Place, WordnetFile
from synclean.editing.plan import PendingChanges, Plan
from synclean.editing.xmledits import XmlEditor, element, lines_at
from synclean.io.xmlspans import Node, XmlDocument
from synclean.wordnet.formats.debvisdic import NO_LITERAL, language_of, literal_of, own_language
from synclean.wordnet.model import canonical_id


def locate(file: WordnetFile) -> Iterator[Place]:
    document = XmlDocument(*file)
    literals = {
        literal: (synset.text_of("ID"), language_of(synonym))
        for synset in document.records(("SYNSET",))
        for synonym in synset.all("SYNONYM")
        for literal in filter(literal_of, synonym.all("LITERAL"))
    }
    own = own_language(file.path, {language for _, language in literals.values()}, file.lang)
    for (literal, (synset_id, language)), line in zip(literals.items(), lines_at(document, literals), strict=True):
        if language == own:
            yield Place(synset_id, literal_of(literal), line)


def edit(file: WordnetFile, plan: Plan) -> bytes:
    document = XmlDocument(*file)
    editor = XmlEditor(document)
    touched = {canonical_id(s.id) for change in plan.changes for s in (change.synset, change.target) if s}
    touched.update(canonical_id(synset.id) for synset, _ in plan.additions)
    nodes: list[tuple[str, Node]] = []
    tags: dict[str, dict[str, str]] = {}  # how the file writes each language
    for last in document.records(("SYNSET",)):
        for synonym in last.all("SYNONYM"):
            if any(map(literal_of, synonym.all("LITERAL"))):
                tags[language_of(synonym)] = {"xml:lang": synonym.get("xml:lang")} if synonym.get("xml:lang") else {}
        if (key := canonical_id(last.text_of("ID"))) in touched:
            nodes.append((key, last))
    own = own_language(file.path, tags, file.lang)

    pending = PendingChanges(plan)
    arrivals: defaultdict[str, list[str]] = defaultdict(list)
    leaving: set[Node] = set()
    for key, node in nodes:
        for literal in (child for synonym in _synonyms(node, own) for child in synonym.all("LITERAL")):
            if not (change := pending.take(key, literal_of(literal))):
                continue
            if change.target and not change.moves:
                editor.set_text(literal, change.spelling)
                continue
            leaving.add(literal)
            if change.target:
                xml = editor.with_text(literal, change.spelling) if change.corrects else editor.source(literal)
                arrivals[canonical_id(change.target.id)].append(xml)
    for synset, spelling in plan.additions:
        arrivals[canonical_id(synset.id)].append(element("LITERAL", {}, escape(spelling)))

    mark = element("LITERAL", {}, NO_LITERAL) if f">{NO_LITERAL}<".encode() in document.data else ""
    for key, node in nodes:
        if not _synonyms(node, own) and key in arrivals:
            neighbour = (node.all("SYNONYM") or node.all("ID", "POS"))[-1]
            editor.insert_after(neighbour, element("SYNONYM", tags[own], "".join(arrivals.pop(key))))
        for synonym in _synonyms(node, own):
            _update(editor, synonym, leaving, arrivals.pop(key, []), mark)
    for synset in plan.created:
        literals = element("SYNONYM", tags[own], "".join(arrivals[canonical_id(synset.id)]))
        synset_id, pos = re.sub("-r$", "-b", synset.id), synset.pos.replace("r", "b")
        parts = element("ID", {}, escape(synset_id)), element("POS", {}, pos), literals
        editor.insert_after(last, element("SYNSET", {}, "".join(parts)))
    return editor.result()


def _synonyms(node: Node, lang: str) -> list[Node]:
    return [synonym for synonym in node.all("SYNONYM") if language_of(synonym) == lang]


def _update(editor: XmlEditor, synonym: Node, leaving: set[Node], arrivals: list[str], empty_mark: str) -> None:
    literals = synonym.all("LITERAL")
    gone = [node for node in literals if node in leaving or (arrivals and not literal_of(node))]
    for node in gone:
        editor.remove(node)
    if empty_mark and gone == literals != [] and not arrivals:
        arrivals = [empty_mark]
    if literals:
        for xml in arrivals:
            editor.insert_after(literals[-1], xml)
    elif arrivals:
        editor.append(synonym, "".join(arrivals))
