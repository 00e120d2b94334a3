"""Remarks and errors in the words of the contract.

The library words its advice for the command's users: "--max-lines changes that". A caller over RPC has no such
option, and reads "`settings.max_lines` changes that". The fields come from the contract itself, so an option needs
no entry here as long as its field has the same name.
"""

import re
from collections.abc import Sequence
from typing import Any

from google.protobuf.descriptor import Descriptor

# The options of `synclean serve` that decide what a call can use. No request can set them.
SERVER_OPTIONS = frozenset(
    [
        "source",
        "reference",
        "dictionary",
        "weights",
        "download",
        "model",
        "llm",
        "llm-model",
        "llm-limit",
        "workers",
        "encoding",
    ]
)

_OPTION = re.compile(r"(?<![\w/.-])--([a-z]+(?:-[a-z]+)*)(?![\w/-])")


class Wording:
    """Rewords the texts of one call, given the type and the bytes of its requests."""

    def __init__(self, request_type: Descriptor, requests: Sequence[bytes]) -> None:
        self._request_type = request_type
        self._requests = requests
        self._in_request: dict[str, bool] = {}

    def reword_reply(self, reply: Any) -> None:
        """Reword, in place, the remarks of a reply and the errors of its synsets."""
        if hasattr(reply, "part"):
            reply = reply.part
        for place, remark in enumerate(getattr(reply, "remarks", ())):
            reply.remarks[place] = self.reworded(remark)
        for result in getattr(reply, "results", ()):
            if result.error:
                result.error = self.reworded(result.error)

    def reworded(self, text: str) -> str:
        """The text with a field in place of each option, and with a note on those that only the server has."""
        of_server: dict[str, None] = {}

        def replacement(match: re.Match[str]) -> str:
            name = match[1]
            field = _field_path(self._request_type, name.replace("-", "_"))
            if not (field or name in SERVER_OPTIONS) or self._is_callers_text(match[0]):
                return match[0]
            if not field:
                of_server[f"`{name}`"] = None
            return f"`{field or name}`"

        text = _OPTION.sub(replacement, text)
        if not of_server:
            return text
        note = f"{' and '.join(of_server)} {'is an option' if len(of_server) == 1 else 'are options'} of the server"
        return f"{text} ({note}.)" if text.endswith(".") else f"{text} ({note})"

    def _is_callers_text(self, option: str) -> bool:
        """Whether the request holds these characters, as a word or an id may. A text may then be quoting them."""
        if option not in self._in_request:
            pattern = re.compile(option.encode(), re.IGNORECASE)  # A word is quoted as its lemma, in small letters.
            self._in_request[option] = any(map(pattern.search, self._requests))
        return self._in_request[option]


def _field_path(message: Descriptor, name: str) -> str:
    """Where a request has the field: `corpus`, `settings.top` or `synset.id`. Empty if it has none."""
    if name in message.fields_by_name:
        return name
    inner = {field.name: field.message_type for field in message.fields if field.message_type}
    if "request" in inner:  # A streaming call wraps the plain call's request.
        return _field_path(inner["request"], name)
    for parent in ("settings", "synset", "synsets"):
        if parent in inner and name in inner[parent].fields_by_name:
            return f"{parent}.{name}"
    return ""
