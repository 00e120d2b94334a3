"""The options that name a check's evidence besides the corpus, for `check`, `learn` and `serve`."""

from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any

import click

from synclean.checking.second_opinion.options import DEFAULT_LIMIT, model_options
from synclean.errors import InputError
from synclean_client.commands.options import together
from synclean_client.terminal import remark

if TYPE_CHECKING:
    from synclean.checking.checker import Checker


def _model_url(context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if context.command.name == "learn" and url not in (None, "none"):
        remark("learn sends nothing to the language model: each check weighs it anew, on top of the learned weights.")
    return url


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
    click.option(
        "--llm",
        metavar="URL|none",
        callback=_model_url,
        help="Send doubtful pairs to a language model with OpenAI's chat protocol. Its key is $SYNCLEAN_LLM_KEY. "
        "With --server, none declines the server's.",
    ),
    click.option("--llm-model", metavar="NAME", help="The name of that model."),
    click.option(
        "--llm-limit", type=int, metavar="N", help=f"Ask it about at most N pairs. [default: {DEFAULT_LIMIT}]"
    ),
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
    llm: str | None = None
    llm_model: str | None = None
    llm_limit: int | None = None

    @classmethod
    def take_from(cls, options: dict[str, Any]) -> "Evidence":
        """Remove the evidence options from a command's keywords, and leave the setting that `--llm none` is."""
        evidence = cls(*(options.pop(field.name) for field in fields(cls)))
        options["second_opinion"] = evidence.llm != "none"
        if evidence.llm != "none" and (evidence.llm, evidence.llm_model, evidence.llm_limit) != (None, None, None):
            if click.get_current_context().params.get("server"):
                raise InputError("with --server, the language model is the server's; --llm none declines it")
            model_options(evidence.llm, evidence.llm_model, evidence.llm_limit)  # A mistake shows before any long work.
        return evidence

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

    def checker(self, encoding: str = "", encoder: bool = True, remember: bool = True) -> "Checker":
        from synclean.checking.checker import Checker

        evidence = self.downloaded()
        return Checker(
            evidence.source,
            evidence.references or None,
            self.weights,
            dictionaries=self.dictionaries,
            encoding=encoding,
            encoder=encoder,
            remember=remember,
            llm=self.llm,
            llm_model=self.llm_model,
            llm_limit=self.llm_limit,
        )
