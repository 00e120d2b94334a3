"""The errors that synclean raises on purpose. Their messages name the fix."""

import os


class SyncleanError(Exception):
    """Base of every error that is the user's to read rather than a bug."""


class InputError(SyncleanError):
    """Bad input or usage. `field` names the request field at fault, where there is one."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


class NotFoundError(InputError):
    """A name that the service does not know."""


class LimitError(InputError):
    """Input past a stated limit."""


def bad_file(path: str | os.PathLike[str], problem: str, line: int | None = None) -> InputError:
    place = f"{path}, line {line}" if line else f"{path}"
    return InputError(f"{place}: {problem}")
