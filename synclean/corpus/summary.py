"""What a corpus tells its users, in plain Python so that clients need no numerical library."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class ConcordanceLine:
    """A hit in its original spelling: `left + keyword + right` is the text, spaces included."""

    left: str
    keyword: str
    right: str


@dataclass(frozen=True, slots=True)
class ConcordancePage:
    lines: list[ConcordanceLine]
    total: int
    next_page_token: str = ""


@dataclass(frozen=True, slots=True)
class CorpusSummary:
    name: str
    lang: str
    words: int
    sentences: int
    tagged: bool
    units: str  # what is counted: lemmas, forms or characters
    reading_remarks: tuple[str, ...] = field(default=(), compare=False)  # on files skipped, or not in Unicode

    @property
    def remarks(self) -> list[str]:
        if self.units == "lemmas":
            return list(self.reading_remarks)
        remedy = "index CoNLL-U, vertical text or TEI that has lemmas"
        if self.lang == "ja":
            remedy = "install the ja extra and index again"
        units = "word forms" if self.units == "forms" else self.units
        return [
            *self.reading_remarks,
            f"There is no lemmatiser for '{self.lang}', so the corpus is matched on {units}. For lemmas, {remedy}.",
        ]
