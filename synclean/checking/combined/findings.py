"""What checks have found in a corpus. The user's cache keeps it, so that after an edit only the edit is looked up."""

import gzip
import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import Any

from synclean.corpus.corpus import Corpus
from synclean.io.cache import cached, growing_file
from synclean.io.files import write_atomically

_VERSION = "1"  # Raise it when the same literals would get other hits or another clustering.
_WORTH_SAVING = 2_000  # Fewer new findings are made again sooner than all are written.


class Findings:
    """Values that JSON can hold, each under a name that says all that it depends on but the corpus."""

    def __init__(self, earlier: dict[str, Any] | None = None) -> None:
        self.earlier = earlier or {}
        self.used: dict[str, Any] = {}

    def get(self, name: str) -> Any:
        """None for what has not been found yet."""
        if (value := self.earlier.get(name)) is None:
            return self.used.get(name)
        self.used[name] = value
        return value

    def of(self, name: str, find: Callable[[], Any]) -> Any:
        """The finding of this name, or else what `find` gives, which is then added."""
        if (value := self.get(name)) is None:
            value = self.used[name] = find()
        return value

    def add(self, name: str, value: Any) -> None:
        self.used[name] = value


class _Entry:
    def __init__(self, folder: Path) -> None:
        self.file = growing_file(folder, "findings.json.gz")


@contextmanager
def kept_findings(corpus: Corpus) -> Iterator[Findings]:
    """The findings in a corpus that is on disk. Those of a check that ends well are saved."""
    made_from = f"{_VERSION} {version('simplemma')} {corpus.fingerprint}"
    entry = cached("findings", str(corpus.folder), made_from, _Entry, _Entry)
    findings = Findings()
    with suppress(OSError, EOFError, ValueError, zlib.error):  # The file is missing, empty or damaged.
        findings = Findings(json.loads(gzip.decompress(entry.file.read_bytes())))
    yield findings
    if len(findings.used.keys() - findings.earlier.keys()) >= _WORTH_SAVING:
        # As many unused ones stay, which may be another wordnet's.
        unused = (item for item in findings.earlier.items() if item[0] not in findings.used)
        kept = findings.used | dict(islice(unused, len(findings.used)))
        with suppress(OSError), write_atomically(entry.file) as file:  # A full disk must not cost the result.
            file.write(gzip.compress(json.dumps(kept, separators=(",", ":")).encode(), 1))
