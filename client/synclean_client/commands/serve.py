import logging
import signal
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from synclean.errors import InputError
from synclean.running.memory import collect_cycles_often
from synclean.running.progress import Progress
from synclean_client.commands.evidence import Evidence, evidence_options
from synclean_client.commands.options import encoding_option
from synclean_client.terminal import progress_bar, remark

if TYPE_CHECKING:
    from synclean_server.service import Service

_MOST_DEFAULT_WORKERS = 8
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.option("--corpus", "corpora", multiple=True, metavar="NAME=CORPUS", help="Serve a corpus under a name.")
@click.option("--wordnet", "wordnets", multiple=True, metavar="NAME=WORDNET", help="Serve a wordnet under a name.")
@click.option("--lang", default="", metavar="LANG", help="The language of corpora that are files rather than indexes.")
@encoding_option
@evidence_options
@click.option(
    "--model",
    default="",
    metavar="NAME|none",
    help="The encoder for group: a hub name or a folder. none also turns off that of check.",
)
@click.option(
    "--listen", default="127.0.0.1:50051", show_default=True, metavar="HOST:PORT", help="Port 0 is any free one."
)
@click.option("--tls-cert", type=_FILE, help="The certificate chain, in PEM. Needed off loopback.")
@click.option("--tls-key", type=_FILE, help="Its private key, in PEM.")
@click.option("--token-file", type=_FILE, help="The bearer token; by default $SYNCLEAN_TOKEN. Needed off loopback.")
@click.option(
    "--workers", type=click.IntRange(1, 256), metavar="N", help="Long calls at once. By default the cores, up to 8."
)
@click.option(
    "--max-calls",
    type=click.IntRange(1, 4096),
    default=128,
    show_default=True,
    metavar="N",
    help="Calls that may run or wait.",
)
@click.option(
    "--drain",
    type=click.FloatRange(0),
    default=60,
    show_default=True,
    metavar="SECONDS",
    help="How long calls may go on after SIGTERM.",
)
def serve(
    corpora: tuple[str, ...],
    wordnets: tuple[str, ...],
    lang: str,
    encoding: str,
    model: str,
    listen: str,
    tls_cert: Path | None,
    tls_key: Path | None,
    token_file: Path | None,
    workers: int | None,
    max_calls: int,
    drain: float,
    **options: Any,
) -> None:
    """Serve check and group over gRPC."""
    from synclean.io.addresses import read_token
    from synclean.running.parallel import core_count
    from synclean_server.access import Access
    from synclean_server.server import Server

    evidence = Evidence.take_from(options)
    # Here, or every worker would download the same lexicons at once.
    served = {name: list(map(evidence.fetched, sources)) for name, sources in _by_name(wordnets, "--wordnet").items()}
    contents = _Contents(_by_name(corpora, "--corpus"), served, lang, model, evidence.downloaded(), encoding)
    collect_cycles_often()  # A call that fails or is cancelled leaves its request in a cycle.
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("synclean").setLevel(logging.INFO)
    workers = workers or min(core_count(), _MOST_DEFAULT_WORKERS)
    server = Server(contents.load, listen, Access(tls_cert, tls_key, read_token(token_file)), workers, max_calls)
    stopping = threading.Event()
    try:
        with progress_bar() as progress:
            server.start(progress)
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: stopping.set())
        remark(f"Listening on {server.address}")
        while not stopping.wait(0.5):  # a signal may reach one of gRPC's threads, and then wakes no endless wait
            pass
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a second Ctrl-C cuts the draining short
    finally:
        server.stop(drain)


@dataclass(frozen=True)
class _Contents:
    """What each worker process loads."""

    corpora: dict[str, list[str]]
    wordnets: dict[str, list[str]]
    lang: str
    model: str
    evidence: Evidence
    encoding: str = ""

    def __post_init__(self) -> None:
        if repeated := [name for name, sources in self.wordnets.items() if len(sources) > 1]:
            raise InputError(f"two wordnets are named {repeated[0]!r}")

    def load(self, progress: Progress) -> "Service":
        from synclean.corpus.opening import open_corpus
        from synclean.corpus.store import is_index
        from synclean.wordnet.loading import load_wordnet
        from synclean_server.catalogue import Catalogue
        from synclean_server.service import Service

        wordnets = {name: load_wordnet(source, encoding=self.encoding) for name, (source,) in self.wordnets.items()}
        languages = {wordnet.lang for wordnet in wordnets.values()}
        files_lang = self.lang or (languages.pop() if len(languages) == 1 else "")
        corpora = {}
        for name, paths in self.corpora.items():
            lang = "" if any(map(is_index, paths)) else files_lang
            corpora[name] = open_corpus(paths, lang, encoding=self.encoding, progress=progress)
        for wordnet in wordnets.values():
            remark(*wordnet.remarks)
        for corpus in corpora.values():
            remark(*corpus.reading_remarks)
        # Nothing from a request may be written to the cache.
        checker = self.evidence.checker(self.encoding, encoder=self.model != "none", remember=False)
        service = Service(Catalogue(corpora, wordnets), checker, self.model)
        service.prepare(progress)
        return service


def _by_name(values: tuple[str, ...], option: str) -> dict[str, list[str]]:
    named: dict[str, list[str]] = {}
    for value in values:
        name, _, path = value.partition("=")
        if not name or not path:
            raise InputError(f"{option} {value}: give a name and a path, as in {option} fr={value or 'PATH'}")
        named.setdefault(name, []).append(str(Path(path).expanduser()) if path.startswith("~") else path)
    return named
