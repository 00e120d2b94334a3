"""Senseval-2 XML, as SenseClusters uses it."""

from synclean.concordance.model import Line, Source
from synclean.errors import bad_file
from synclean.io.files import read_start
from synclean.io.xmlfiles import Element, discard, iterate_xml

_EDGE = "\0"  # XML cannot hold it


def read_senseval(source: Source) -> list[Line] | None:
    start = read_start(source.path)
    if not start.startswith("<") or "<lexelt" not in start:
        return None
    lines = []
    for _, instance in iterate_xml(
        source.path, ["instance"], lang=source.lang, encoding=source.encoding, remarks=source.remarks
    ):
        context, head = instance.find("{*}context"), instance.find("{*}context//{*}head")
        if head is None or not "".join(head.itertext()).strip():
            raise bad_file(source.path, "this instance has no word in <head>", instance.sourceline)
        left, keyword, right = (" ".join(part.split()) for part in _text(context, head).split(_EDGE))
        lines.append(Line(left, keyword, right, instance.get("id", ""), instance.getparent().get("item", "")))
        discard(instance)
    return lines


def _text(element: Element, head: Element) -> str:
    text = (element.text or "") + "".join(_text(child, head) + (child.tail or "") for child in element)
    return f"{_EDGE}{text}{_EDGE}" if element is head else text
