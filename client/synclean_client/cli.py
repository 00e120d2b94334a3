"""The `synclean` command: finds the subcommand, and turns errors into messages and exit statuses."""

import gc
import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from synclean.errors import InputError, SyncleanError

# Each is the function of that name in the module of that name under `commands`.
COMMANDS = ("download", "index", "check", "apply", "learn", "group", "keywords", "evaluate", "serve", "cache")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return getattr(import_module(f"synclean_client.commands.{cmd_name}"), cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _failure(str(error), 2) from None
        except SyncleanError as error:
            raise _failure(str(error), 1) from None
        except UnicodeEncodeError as error:  # Python keeps an argument's undecodable bytes as lone surrogates
            raise _failure(f"{error.object[:60]!r} is not valid text; set the terminal to UTF-8", 2) from None
        except MemoryError:
            raise _failure("out of memory", 1) from None
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            raise _failure(f"{error.filename}: {error.strerror}" if error.filename else str(error), 1) from None


def _failure(message: str, status: int) -> click.ClickException:
    from synclean_client.terminal import printable

    failure = click.ClickException(printable(message))
    failure.exit_code = status  # type: ignore[misc]
    return failure


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="synclean")
def synclean() -> None:
    """Find the literals that don't belong in a wordnet, and group concordance lines by sense."""


def main() -> None:
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")  # its own log repeats our messages, less clearly
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "20")  # or idle threads spin for a tenth of a second
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # its own pool keeps what has been freed
    gc.set_threshold(3_000_000)  # a wordnet is many small objects without cycles; collecting them often is slow
    sys.setswitchinterval(0.0002)  # or a thread that does array work waits 5 ms for Python after each operation
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))  # unwinds, so that scratch files go
    try:
        synclean(prog_name="synclean")
    finally:
        gc.freeze()  # spares the interpreter a last search for cycles on its way out
