"""The service's calls on library values. The command uses them in its own process, and `servicer` over gRPC.

`synclean_client.Client` has the same methods.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from synclean import limits
from synclean.checking.checker import Checker
from synclean.checking.results import CheckResult, SynsetResult
from synclean.checking.settings import CheckSettings
from synclean.concordance.model import Line
from synclean.corpus.sentences import LONGEST_SENTENCE
from synclean.corpus.summary import ConcordancePage, CorpusSummary
from synclean.errors import InputError
from synclean.grouping.results import GroupResult
from synclean.grouping.settings import GroupSettings
from synclean.running.progress import Progress, no_progress
from synclean.text.languages import canonical_language
from synclean.wordnet.model import Synset, Wordnet, canonical_pos
from synclean_server.catalogue import Catalogue
from synclean_server.paging import Page

if TYPE_CHECKING:
    from synclean.grouping.grouper import Grouper


class Service:
    def __init__(self, catalogue: Catalogue, checker: Checker | None = None, model: str = "") -> None:
        self.catalogue = catalogue
        self.checker = checker or Checker(remember=False)
        self._model = model

    @cached_property
    def grouper(self) -> "Grouper":
        from synclean.grouping.grouper import Grouper  # on first use, so that `check` starts without it

        return Grouper(self._model, self.checker.knowledge)

    def prepare(self, progress: Progress = no_progress) -> None:
        """Do now what would make the first calls slow."""
        self.checker.prepare(list(self.catalogue.corpora.values()), list(self.catalogue.wordnets.values()), progress)
        if self._model:
            self.grouper.prepare(progress)

    def check_synset(
        self,
        synset: Synset,
        *,
        corpus: str = "",
        sentences: Sequence[str] = (),
        lang: str = "",
        wordnet: str = "",
        settings: CheckSettings | None = None,
        progress: Progress = no_progress,
    ) -> SynsetResult:
        served = self.catalogue.wordnet(wordnet)
        lang = canonical_language(lang) or (served.lang if served else "")
        index = self.catalogue.corpus(corpus, sentences, lang, progress)
        return self.checker.check_synset(synset, index, settings or CheckSettings(), lang, served, progress)

    def check_synsets(
        self,
        synsets: Sequence[Synset],
        *,
        corpus: str = "",
        sentences: Sequence[str] = (),
        lang: str = "",
        wordnet: str = "",
        settings: CheckSettings | None = None,
        progress: Progress = no_progress,
    ) -> CheckResult:
        limits.enforce(len(synsets), limits.SYNSETS_PER_STREAM, "synsets", "synsets")
        if not synsets:
            raise InputError("there are no synsets to check", "synsets")
        served = self.catalogue.wordnet(wordnet)
        batch = Wordnet(synsets, canonical_language(lang) or (served.lang if served else ""))
        index = self.catalogue.corpus(corpus, sentences, batch.lang, progress)
        return self.checker.check(batch, index, settings or CheckSettings(), progress, part_of=served)

    def group_concordance(
        self,
        lines: Sequence[Line] = (),
        *,
        word: str | Sequence[str] = "",
        pos: str = "",
        corpus: str = "",
        sentences: Sequence[str] = (),
        lang: str = "",
        wordnet: str = "",
        settings: GroupSettings | None = None,
        progress: Progress = no_progress,
    ) -> GroupResult:
        served = self.catalogue.wordnet(wordnet)
        lang = canonical_language(lang) or (served.lang if served else "")
        index = self.catalogue.corpus(corpus, sentences, lang, progress)
        chosen = settings or GroupSettings()
        return self.grouper.group(
            lines, chosen, word=word, pos=pos, corpus=index, wordnet=served, lang=lang, progress=progress
        )

    def list_concordance_lines(
        self,
        literal: str,
        *,
        corpus: str = "",
        sentences: Sequence[str] = (),
        lang: str = "",
        pos: str = "",
        window: int | None = None,
        page_size: int = 0,
        page_token: str = "",
    ) -> ConcordancePage:
        limits.enforce(len(literal), limits.LITERAL_CHARACTERS, "characters in a literal", "literal")
        if not literal.strip():
            raise InputError("name the literal to look up", "literal")
        if window is not None and not 0 <= window <= LONGEST_SENTENCE:
            raise InputError(f"the window must be from 0 to {LONGEST_SENTENCE} tokens", "window")
        if (index := self.catalogue.corpus(corpus, sentences, lang)) is None:
            raise InputError("name a corpus, or send sentences", "corpus")
        index.require_language(lang)
        pos = canonical_pos(pos)
        page = Page(page_size, page_token, index.fingerprint, literal, pos)
        total = index.find(literal, pos).count
        lines = index.concordance(literal, pos, skip=page.start, limit=page.size, window=window)
        return ConcordancePage(lines, total, page.next_token(total))

    def list_corpora(self) -> list[CorpusSummary]:
        return [corpus.summary(name) for name, corpus in sorted(self.catalogue.corpora.items())]
