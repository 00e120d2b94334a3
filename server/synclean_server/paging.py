"""Page tokens. One holds an offset, and is valid only for the query that it came from."""

from synclean.errors import InputError
from synclean.io.cache import fingerprint

DEFAULT_PAGE_SIZE = 50
LARGEST_PAGE_SIZE = 1_000


class Page:
    def __init__(self, size: int, token: str, *query: object) -> None:
        if size < 0:
            raise InputError("the page size cannot be negative", "page_size")
        self._query = query
        self.size = min(size or DEFAULT_PAGE_SIZE, LARGEST_PAGE_SIZE)
        offset = token.partition(".")[0]
        self.start = int(offset) if offset.isdecimal() and len(offset) < 19 else 0
        if token and token != self._token(self.start):
            raise InputError("the page token is not from this query; start again without one", "page_token")

    def next_token(self, total: int) -> str:
        return self._token(self.start + self.size) if self.start + self.size < total else ""

    def _token(self, offset: int) -> str:
        return f"{offset}.{fingerprint(offset, self._query)}"
