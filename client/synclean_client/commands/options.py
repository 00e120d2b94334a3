"""Options that several commands share."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from synclean.errors import InputError

if TYPE_CHECKING:
    from synclean_client.client import Client

Command = TypeVar("Command", bound=Callable[..., Any])

LOCAL_NAME = "local"  # under which a service in this process has the command's corpus or wordnet


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


lang_option = click.option("--lang", default="", metavar="LANG", help="Language: a code such as fr, slv or pt-BR.")
encoding_option = click.option(
    "--encoding",
    default="",
    metavar="NAME",
    help="The encoding of input files that are not in Unicode, such as cp1252 or cp850. By default it is detected.",
)
corpus_option = click.option(
    "--corpus",
    "corpora",
    multiple=True,
    metavar="CORPUS",
    help="An index, or files or a folder to index into the cache; several make one corpus. With --server, a name.",
)
out_option = click.option(
    "--out",
    "outputs",
    multiple=True,
    type=click.Path(path_type=Path),
    help="Write the result here; the extension picks the format. May be repeated.",
)
server_options = together(
    click.option("--server", metavar="HOST:PORT", help="Ask this server instead of working here."),
    click.option("--tls", is_flag=True, help="Connect with TLS. Any server that is not on loopback gets it anyway."),
    click.option("--tls-ca", type=click.Path(path_type=Path), help="Connect with TLS, and trust this certificate."),
    click.option(
        "--token-file", type=click.Path(path_type=Path), help="The server's token; by default $SYNCLEAN_TOKEN."
    ),
)


@dataclass(frozen=True)
class Remote:
    """The values of `server_options`."""

    server: str
    tls: bool
    tls_ca: Path | None
    token_file: Path | None

    @classmethod
    def take_from(cls, options: dict[str, Any]) -> "Remote | None":
        """Remove the server options from a command's keywords. None means: work in this process."""
        values = [options.pop(name) for name in ("server", "tls", "tls_ca", "token_file")]
        if values[0] is None and any(values):
            raise InputError("--tls, --tls-ca and --token-file need --server")
        return None if values[0] is None else cls(*values)

    def connect(self) -> "Client":
        """A client that is closed when the command ends."""
        from synclean.io.addresses import read_token
        from synclean_client.client import Client

        token = read_token(self.token_file)
        client = Client(self.server, tls=self.tls, tls_ca=self.tls_ca, token=token, name_options=True)
        return click.get_current_context().with_resource(client)


def served_name(names: tuple[str, ...]) -> str:
    if len(names) > 1:
        raise InputError("with --server, --corpus names one of the server's corpora; give it once")
    return names[0] if names else ""
