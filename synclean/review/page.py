"""Putting a page's sources and its data into one file."""

import hashlib
import json
from importlib.resources import files
from typing import Any

from synclean.errors import InputError
from synclean.io.decoding import older_encodings
from synclean.io.files import StrPath, write_atomically

PAGE_SUFFIXES = (".html", ".htm")


def write_page(path: StrPath, template: str, title: str, data: dict[str, Any]) -> None:
    """Fill a template of `assets` with the scripts and styles that it names, and with `data` for them to read."""
    import jinja2

    assets = files(__package__) / "assets"

    def source(name: str) -> str:
        return (assets / name).read_text("utf-8")

    environment = jinja2.Environment(loader=jinja2.FunctionLoader(source), autoescape=True, trim_blocks=True)
    # With `<` escaped, no text can end the script element that holds the data.
    payload = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    # Browsers give all files on disk one storage, so each report keeps its edits under a name made from its content.
    report = hashlib.sha256(f"{title}\n{payload}".encode(errors="replace")).hexdigest()[:32]
    encodings = {name: _upper_half(name) for name in older_encodings(data.get("lang", ""))}
    page = environment.get_template(template).render(
        title=title, report=report, payload=payload, source=source, older_encodings=list(encodings.items())
    )
    with write_atomically(path) as file:
        file.write(page.encode(errors="replace"))


def _upper_half(encoding: str) -> str:
    """The characters of the bytes 128 to 255, as browsers lack most code pages. Empty for a multi-byte encoding."""
    if len("語".encode(encoding, "replace")) > 1:
        return ""
    return bytes(range(128, 256)).decode(encoding, "replace")


def require_room(max_items: int) -> None:
    if max_items < 1:
        raise InputError("a page must hold at least one item", "max_items")
