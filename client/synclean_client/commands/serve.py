import logging
import signal
import threading
from typing import Any

import click

from synclean.errors import InputError
from synclean_client.commands import options as shared
from synclean_client.commands.evidence import Evidence, evidence_options
from synclean_client.terminal import progress_bar, remark


@click.command()
@click.option("--corpus", "corpora", multiple=True, metavar="NAME=CORPUS", help="Serve a corpus under a name.")
@click.option("--wordnet", "wordnets", multiple=True, metavar="NAME=WORDNET", help="Serve a wordnet under a name.")
@shared.lang_option
@click.option("--listen", default="127.0.0.1:50051", show_default=True, metavar="HOST:PORT")
@evidence_options
def serve(corpora: tuple[str, ...], wordnets: tuple[str, ...], lang: str, listen: str, **options: Any) -> None:
    """Serve the checks over gRPC."""
    from synclean.corpus.opening import open_corpus
    from synclean.wordnet.loading import load_wordnet
    from synclean_server.catalogue import Catalogue
    from synclean_server.server import Server
    from synclean_server.service import Service

    with progress_bar() as progress:
        catalogue = Catalogue(
            {name: open_corpus(path, lang, progress=progress) for name, path in _named(corpora)},
            {name: load_wordnet(path) for name, path in _named(wordnets)},
        )
        service = Service(catalogue, Evidence.take_from(options).checker())
        service.prepare(progress)
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    stopping = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stopping.set())
    server = Server(service, listen)
    remark(f"Listening on {server.address}")
    stopping.wait()
    server.stop(30)


def _named(values: tuple[str, ...]) -> list[tuple[str, str]]:
    if not all("=" in value for value in values):
        raise InputError("give each corpus and wordnet as NAME=PATH")
    return [(value.partition("=")[0], value.partition("=")[2]) for value in values]
