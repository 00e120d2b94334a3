"""Layouts in XML: Sketch Engine's export, and Senseval-2 as SenseClusters uses it."""

from collections.abc import Iterator

from synclean.concordance.model import Line, Source
from synclean.errors import bad_file
from synclean.io.files import read_start
from synclean.io.xmlfiles import Element, discard, iterate_xml, local_name

_EDGE = "\0"  # XML cannot hold it


def read_sketch_xml(source: Source) -> list[Line] | None:
    if not _has_element(source, "kwic"):
        return None
    lines = []
    for line in _elements(source, "line"):
        parts = {local_name(part).removesuffix("_context"): " ".join("".join(part.itertext()).split()) for part in line}
        lines.append(source.line(line.sourceline, [parts.get(name, "") for name in ("left", "kwic", "right")]))
    return lines


def read_senseval(source: Source) -> list[Line] | None:
    if not _has_element(source, "lexelt"):
        return None
    lines = []
    for instance in _elements(source, "instance"):
        context, head = instance.find("{*}context"), instance.find("{*}context//{*}head")
        if head is None or not "".join(head.itertext()).strip():
            raise bad_file(source.path, "this instance has no word in <head>", instance.sourceline)
        left, keyword, right = (" ".join(part.split()) for part in _text(context, head).split(_EDGE))
        lines.append(Line(left, keyword, right, instance.get("id", ""), instance.getparent().get("item", "")))
    return lines


def _has_element(source: Source, tag: str) -> bool:
    start = read_start(source.path, 2**14)
    return start.startswith("<") and f"<{tag}" in start


def _elements(source: Source, tag: str) -> Iterator[Element]:
    events = iterate_xml(source.path, [tag], lang=source.lang, encoding=source.encoding, remarks=source.remarks)
    for _, element in events:
        yield element
        discard(element)


def _text(element: Element, head: Element) -> str:
    text = (element.text or "") + "".join(_text(child, head) + (child.tail or "") for child in element)
    return f"{_EDGE}{text}{_EDGE}" if element is head else text
