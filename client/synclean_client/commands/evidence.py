"""The options that name a check's evidence besides the corpus, for `check`, `learn` and `serve`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click

from synclean_client.commands.options import together

if TYPE_CHECKING:
    from synclean.checking.checker import Checker

evidence_options = together(
    click.option(
        "--source",
        metavar="WORDNET",
        help="The wordnet that this one was translated from. By default the English one in your wn database; or none.",
    ),
    click.option(
        "--reference",
        "references",
        multiple=True,
        metavar="WORDNET",
        help="A wordnet in another language, or a folder of them. May be repeated.",
    ),
    click.option("--weights", metavar="FILE", help="Weights from synclean learn, instead of the shipped ones."),
    click.option("--download", is_flag=True, help="Fetch named lexicons that your wn database lacks."),
)


@dataclass(frozen=True)
class Evidence:
    """The values of `evidence_options`."""

    source: str | None = None
    references: tuple[str, ...] = ()
    weights: str | None = None
    download: bool = False

    @classmethod
    def take_from(cls, options: dict[str, Any]) -> "Evidence":
        """Remove the evidence options from a command's keywords."""
        return cls(*(options.pop(name) for name in ("source", "references", "weights", "download")))

    def given(self) -> list[str]:
        """The files and names that the user gave. With `--server` there must be none."""
        return [name for name in (self.source, *self.references, self.weights) if name]

    def fetched(self, name: str) -> str:
        """The name of a wordnet, after downloading it if that was asked for and is needed."""
        if not self.download or name == "none":
            return name
        from synclean.wordnet.database import download

        return download(name)

    def downloaded(self) -> "Evidence":
        """The same evidence, once whatever was to be downloaded is there."""
        return Evidence(
            self.source and self.fetched(self.source), tuple(map(self.fetched, self.references)), self.weights
        )

    def checker(self) -> "Checker":
        from synclean.checking.checker import Checker

        evidence = self.downloaded()
        return Checker(evidence.source, evidence.references, evidence.weights)
