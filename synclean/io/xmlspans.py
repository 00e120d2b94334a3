"""XML elements that know where they lie in the file, so that one can be changed and every other byte kept."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from synclean.errors import bad_file
from synclean.io.decoding import decode_as_saved
from synclean.io.files import StrPath, read_bytes

_DECLARATION = re.compile(rb"\s*<\?xml\s[^>]*>")
_START_TAG = re.compile(rb"""<[^"'>]*(?:(?:"[^"]*"|'[^']*')[^"'>]*)*>""")
_CHUNK_BYTES = 2**16
_DEEPEST = 100


@dataclass(slots=True, eq=False)
class Node:
    tag: str
    attributes: dict[str, str]
    start: int
    content_end: int = 0  # where the end tag starts
    text: str = ""  # its own, without its children's
    children: list["Node"] = field(default_factory=list)

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")

    def all(self, *tags: str) -> list["Node"]:
        return [child for child in self.children if child.tag in tags]

    def text_of(self, tag: str) -> str:
        return next((child.text.strip() for child in self.children if child.tag == tag), "")


class XmlDocument:
    """A file as UTF-8 bytes, to which the positions of nodes refer. No DTD or outside entity is read."""

    def __init__(self, path: StrPath, lang: str = "", encoding: str = "", remarks: list[str] | None = None) -> None:
        self.path = path
        saved = decode_as_saved(read_bytes(path), path, lang, encoding, remarks)
        self.data = saved.text.encode()
        self.saved = saved._replace(text="")

    def line_of(self, position: int) -> int:
        return self.data.count(b"\n", 0, position) + 1

    def content_start(self, node: Node) -> int:
        start_tag = _START_TAG.match(self.data, node.start)
        if not start_tag:
            raise bad_file(self.path, "an element inside an entity cannot be changed", self.line_of(node.start))
        return start_tag.end()

    def is_empty_tag(self, node: Node) -> bool:
        return self.data.endswith(b"/>", 0, self.content_start(node))

    def end(self, node: Node) -> int:
        return self.content_start(node) if self.is_empty_tag(node) else self.data.index(b">", node.content_end) + 1

    def records(self, tags: Collection[str], leave_out: Collection[str] = ()) -> Iterator[Node]:
        """Each outermost element with one of these names, with its descendants other than those to leave out."""
        declaration = _DECLARATION.match(self.data)
        body = declaration.end() if declaration else 0
        first_tag = re.compile(rb"<(?![?!])([^\s/>]*)|<!DOCTYPE").search(self.data, body)
        rootless = bool(first_tag and (first_tag[1] or b"").decode() in tags)  # as VisDic saves its files
        opening, closing = (b"<_>", b"</_>") if rootless else (b"", b"")
        builder = _Builder(tags, leave_out, body - len(opening))
        try:
            builder.parser.Parse(opening)
            for start in range(body, len(self.data), _CHUNK_BYTES):
                builder.parser.Parse(self.data[start : start + _CHUNK_BYTES])
                yield from builder.take_finished()
            builder.parser.Parse(closing, True)
            yield from builder.take_finished()
        except expat.ExpatError as error:
            problem = f"the XML is malformed or truncated ({str(error).partition(': line')[0]})"
            raise bad_file(self.path, problem, self.line_of(body) + builder.parser.CurrentLineNumber - 1) from None


class _Builder:
    def __init__(self, tags: Collection[str], leave_out: Collection[str], shift: int) -> None:
        self._tags, self._leave_out, self._shift = tags, leave_out, shift
        self._open: list[Node] = []
        self._finished: list[Node] = []
        self.parser = expat.ParserCreate("utf-8")
        self.parser.buffer_text = self.parser.specified_attributes = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._characters
        self.parser.SkippedEntityHandler = self._unknown_entity
        self.parser.ExternalEntityRefHandler = lambda *_: 0  # makes it an error

    def take_finished(self) -> list[Node]:
        finished, self._finished = self._finished, []
        return finished

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._open or tag in self._tags:
            self._open.append(Node(tag, attributes, self.parser.CurrentByteIndex + self._shift))
            if len(self._open) > _DEEPEST:
                raise expat.ExpatError("elements are nested too deeply")

    def _end(self, tag: str) -> None:
        if self._open:
            node = self._open.pop()
            node.content_end = self.parser.CurrentByteIndex + self._shift
            if tag not in self._leave_out:
                (self._open[-1].children if self._open else self._finished).append(node)

    def _characters(self, text: str) -> None:
        if self._open and not (self._open[-1].children and text.isspace()):
            self._open[-1].text += text

    def _unknown_entity(self, name: str, is_parameter: bool) -> None:
        raise expat.ExpatError(f"undefined entity &{name};")
