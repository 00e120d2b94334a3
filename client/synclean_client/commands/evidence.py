"""The options that name a check's evidence besides the corpus, for `check`, `learn` and `serve`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from synclean_client.commands.options import together

if TYPE_CHECKING:
    from synclean.checking.checker import Checker

evidence_options = together()


@dataclass(frozen=True)
class Evidence:
    """The values of `evidence_options`."""

    @classmethod
    def take_from(cls, options: dict[str, Any]) -> "Evidence":
        """Remove the evidence options from a command's keywords."""
        return cls()

    def given(self) -> list[str]:
        """The files and names that the user gave. With `--server` there must be none."""
        return []

    def checker(self) -> "Checker":
        from synclean.checking.checker import Checker

        return Checker()
