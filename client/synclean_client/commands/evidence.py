"""The options that name a check's evidence besides the corpus, for `check`, `learn` and `serve`."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import click

from synclean_client.commands.options import together

if TYPE_CHECKING:
    from synclean.checking.checker import Checker

evidence_options = together(
    click.option(
        "--source",
        metavar="WORDNET",
        help="The wordnet that this one was translated from. By default the installed English one; or none.",
    ),
    click.option(
        "--reference",
        "references",
        multiple=True,
        metavar="WORDNET",
        help="Another wordnet, or a folder of them. May be repeated. By default all the installed ones; or none.",
    ),
    click.option(
        "--dictionary",
        "dictionaries",
        multiple=True,
        metavar="FILE",
        help="A bilingual dictionary with the source's language, in either direction. May be repeated.",
    ),
    click.option("--weights", metavar="FILE", help="Weights from synclean learn, instead of the shipped ones."),
    click.option("--download", is_flag=True, help="Fetch named lexicons that your wn database lacks."),
)


@dataclass(frozen=True)
class Evidence:
    """The values of `evidence_options`."""

    source: str | None = None
    references: tuple[str, ...] = ()
    dictionaries: tuple[str, ...] = ()
    weights: str | None = None
    download: bool = False

    @classmethod
    def take_from(cls, options: dict[str, Any]) -> "Evidence":
        """Remove the evidence options from a command's keywords."""
        return cls(*(options.pop(name) for name in ("source", "references", "dictionaries", "weights", "download")))

    def given(self) -> list[str]:
        """The files and names that the user gave. With `--server` there must be none."""
        return [name for name in (self.source, *self.references, *self.dictionaries, self.weights) if name]

    def fetched(self, name: str) -> str:
        """The name of a wordnet, after downloading it if that was asked for and is needed."""
        if not self.download or name == "none":
            return name
        from synclean.wordnet.database import download

        return download(name)

    def downloaded(self) -> "Evidence":
        """The same evidence, once whatever was to be downloaded is there."""
        source, references = self.source and self.fetched(self.source), tuple(map(self.fetched, self.references))
        return replace(self, source=source, references=references, download=False)

    def checker(self, encoder: bool = True) -> "Checker":
        from synclean.checking.checker import Checker

        evidence = self.downloaded()
        return Checker(
            evidence.source, evidence.references or None, self.weights, dictionaries=self.dictionaries, encoder=encoder
        )
