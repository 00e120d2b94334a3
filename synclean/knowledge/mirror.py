"""A mirror of NLTK's data at an address that the user has named.

NLTK's downloader takes no local or private address, which is where most mirrors are. So files on the named server
are copied into a folder, from which NLTK verifies and installs them. Any other address is left to NLTK and its checks.
"""

from pathlib import Path
from urllib.parse import urljoin, urlsplit

import httpx

from synclean import limits
from synclean.errors import SyncleanError
from synclean.running.progress import Progress

_TIMEOUT_SECONDS = 60


class Mirror:
    """Copies files from the server of an index into a folder."""

    def __init__(self, index_url: str, folder: Path) -> None:
        self.index_url, self._folder = index_url, folder

    def holds(self, url: str) -> bool:
        return urlsplit(urljoin(self.index_url, url))[:2] == urlsplit(self.index_url)[:2]

    def copy(self, url: str, name: str, stage: str, progress: Progress) -> Path:
        """Fetch a file of the mirror into the folder. A redirection is not followed, as it could lead anywhere."""
        url, path = urljoin(self.index_url, url), self._folder / name
        try:
            with httpx.stream("GET", url, timeout=_TIMEOUT_SECONDS) as response, path.open("wb") as file:
                size = int(response.raise_for_status().headers.get("Content-Length", 0))
                for block in response.iter_bytes():
                    file.write(block)
                    limits.enforce(file.tell(), limits.WHOLE_FILE_BYTES, f"bytes in {url}")
                    progress(stage, file.tell() // 1000, size // 1000)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise SyncleanError(f"{url} cannot be fetched: {' '.join(str(error).splitlines()[:2])}") from None
        return path
