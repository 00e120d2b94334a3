"""Putting a page's sources and its data into one file."""

import hashlib
import json
from importlib.resources import files
from typing import Any

from synclean.errors import InputError
from synclean.io.files import StrPath, write_atomically

PAGE_SUFFIXES = (".html", ".htm")


def write_page(path: StrPath, template: str, title: str, data: dict[str, Any]) -> None:
    import jinja2

    assets = files(__package__) / "assets"

    def source(name: str) -> str:
        return (assets / name).read_text("utf-8")

    environment = jinja2.Environment(loader=jinja2.FunctionLoader(source), autoescape=True, trim_blocks=True)
    # With `<` escaped, no text can end the script element that holds the data.
    payload = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    # Browsers give all files on disk one storage, so each report keeps its edits under a name made from its content.
    report = hashlib.sha256(f"{title}\n{payload}".encode(errors="replace")).hexdigest()[:32]
    page = environment.get_template(template).render(title=title, report=report, payload=payload, source=source)
    with write_atomically(path) as file:
        file.write(page.encode(errors="replace"))


def require_room(max_items: int) -> None:
    if max_items < 1:
        raise InputError("a page must hold at least one item", "max_items")
