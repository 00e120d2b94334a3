"""Changing some elements of an XML file and keeping every other byte, comments and layout included."""

import re
from collections.abc import Iterable, Iterator
from xml.sax.saxutils import escape

from synclean.io.xmlspans import Node, XmlDocument

_ATTRIBUTE = re.compile(rb"""(\s+)([^\s=]+)(\s*=\s*)("[^"]*"|'[^']*')""")
_REST_OF_LINE = re.compile(rb"[ \t]*(\r\n|\r|\n)")
_LINE_BREAK_AND_INDENT = re.compile(rb"(\r\n|\r|\n)[ \t]*\Z")
_DEEPEST_INDENT = 200


def quoted(value: str, quote: str = '"') -> str:
    return quote + escape(value, {quote: "&quot;" if quote == '"' else "&apos;"}) + quote


def element(tag: str, attributes: dict[str, str], content: str = "") -> str:
    """`content` is XML."""
    start = "".join([tag, *(f" {name}={quoted(value)}" for name, value in attributes.items())])
    return f"<{start}>{content}</{tag}>" if content else f"<{start}/>"


def lines_at(document: XmlDocument, nodes: Iterable[Node]) -> Iterator[int]:
    """The line on which each node starts. The nodes must be in the file's order, so that it is counted through once."""
    line, position = 1, 0
    for node in nodes:
        line += document.data.count(b"\n", position, node.start)
        position = node.start
        yield line


class XmlEditor:
    """Collects edits by their place in the file as it was read. An edit inside a removed element goes with it."""

    def __init__(self, document: XmlDocument) -> None:
        self.document = document
        self._splices: list[tuple[int, int, bytes]] = []
        self._start_tags: dict[Node, bytes] = {}
        self._removed: set[Node] = set()
        self._appended: dict[Node, str] = {}

    def source(self, node: Node) -> str:
        return self.document.data[node.start : self.document.end(node)].decode()

    def break_before(self, node: Node) -> str:
        """The line end and indent before a node; nothing if it shares its line with an earlier one."""
        found = _LINE_BREAK_AND_INDENT.search(self.document.data, max(0, node.start - _DEEPEST_INDENT), node.start)
        return found[0].decode() if found else ""

    def remove(self, node: Node) -> None:
        start, end = node.start, self.document.end(node)
        if _REST_OF_LINE.match(self.document.data, end):
            start -= len(self.break_before(node))
        self._splices.append((start, end, b""))
        self._removed.add(node)

    def replace(self, node: Node, xml: str) -> None:
        self._splices.append((node.start, self.document.end(node), xml.encode()))

    def insert_after(self, node: Node, xml: str) -> None:
        end = self.document.end(node)
        self._splices.append((end, end, (self.break_before(node) + xml).encode()))

    def append(self, parent: Node, xml: str) -> None:
        if parent.children:
            self.insert_after(parent.children[-1], xml)
        else:
            self._appended[parent] = self._appended.get(parent, "") + xml

    def set_text(self, node: Node, text: str) -> None:
        self.replace(node, self.with_text(node, text))

    def with_text(self, node: Node, text: str) -> str:
        """The node's XML with other text before its children."""
        start_tag = self._start_tag(node).decode()
        children = "".join(map(self.source, node.children))
        return f"{start_tag.removesuffix('>').removesuffix('/')}>{escape(text)}{children}</{node.tag}>"

    def set_attribute(self, node: Node, name: str, value: str | None) -> None:
        """None removes the attribute."""
        tag = self._start_tag(node)
        old = next((found for found in _ATTRIBUTE.finditer(tag) if found[2] == name.encode()), None)
        if old:
            new = b"" if value is None else b"".join(old.group(1, 2, 3)) + quoted(value, chr(old[4][0])).encode()
            self._start_tags[node] = tag[: old.start()] + new + tag[old.end() :]
        elif value is not None:
            end = len(tag.rstrip(b"/> \t\r\n"))
            self._start_tags[node] = tag[:end] + f" {name}={quoted(value)}".encode() + tag[end:]

    def cut(self, node: Node) -> str:
        """Remove a node, and return its XML with its new attributes and without its removed children."""
        within = XmlEditor(self.document)
        within._start_tags[node] = self._start_tag(node)
        for child in self._removed.intersection(node.children):
            within.remove(child)
        self.remove(node)
        return within._edited(node.start, self.document.end(node))

    def result(self) -> bytes:
        return self.document.saved.encode(self._edited(0, len(self.document.data)), "xmlcharrefreplace")

    def _start_tag(self, node: Node) -> bytes:
        return self._start_tags.get(node) or self.document.data[node.start : self.document.content_start(node)]

    def _edited(self, position: int, stop: int) -> str:
        document = self.document
        splices = self._splices + [(n.start, document.content_start(n), tag) for n, tag in self._start_tags.items()]
        for node, xml in self._appended.items():
            if document.is_empty_tag(node):
                splices.append((document.end(node) - 2, document.end(node), f">{xml}</{node.tag}>".encode()))
            else:
                splices.append((node.content_end, node.content_end, xml.encode()))
        parts = []
        # At one place insertions go first, in the order they were made; then the widest edit, which covers the rest.
        for start, end, text in sorted(splices, key=lambda edit: (edit[0], edit[0] < edit[1], -edit[1])):
            if start >= position:
                parts += [document.data[position:start], text]
                position = end
        return b"".join([*parts, document.data[position:stop]]).decode()
