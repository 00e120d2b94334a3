"""A review page from either job's result."""

from collections.abc import Sequence
from dataclasses import replace

from synclean.checking.results import CheckResult
from synclean.corpus.opening import CorpusSource, open_corpus
from synclean.editing.decisions import Decision
from synclean.editing.settled import mark_settled
from synclean.errors import InputError
from synclean.grouping.results import GroupResult
from synclean.io.files import StrPath
from synclean.review.check_page import DEFAULT_ITEMS, write_check_page
from synclean.review.group_page import DEFAULT_LINES, write_group_page
from synclean.text.languages import canonical_language
from synclean.wordnet.model import Wordnet


def write_review_page(
    result: CheckResult | GroupResult,
    out: StrPath,
    corpus: CorpusSource | None = None,
    *,
    title: str = "",
    lang: str = "",
    decisions: Sequence[Decision] = (),
    max_items: int | None = None,
    sample: int | None = None,
    seed: int = 0,
) -> None:
    """Write the page on which people review a result in a browser.

    Args:
        result: What `check` or `group` returned.
        out: The HTML file to write.
        corpus: Gives a check's page its example lines.
        title: The page's heading. Browsers share decisions between the pages of a check with one title and language.
        lang: The wordnet's language, if not the corpus's.
        decisions: Earlier decisions, which stay out of a check's queue and are exported again with the new ones.
        max_items: The most literals or lines on the page.
        sample: For a check, queue this many random literals instead of the worst, and show nothing of their verdicts.
        seed: Chooses the sample.
    """
    if isinstance(result, GroupResult):
        if sample is not None:
            raise InputError("only a check's literals can be sampled", "sample")
        write_group_page(out, result, title, DEFAULT_LINES if max_items is None else max_items)
        return
    if decisions:
        marked = mark_settled(Wordnet([judged.synset for judged in result.synsets]), decisions)
        synsets = [replace(judged, synset=synset) for judged, synset in zip(result.synsets, marked, strict=True)]
        result = replace(result, synsets=synsets)
    index = None if corpus is None else open_corpus(corpus, lang)
    write_check_page(
        out,
        result,
        title=title,
        lang=canonical_language(lang) or (index.lang if index else ""),
        find_lines=(lambda literal, pos, limit: index.concordance(literal, pos, limit=limit)) if index else None,
        decisions=decisions,
        max_items=DEFAULT_ITEMS if max_items is None else max_items,
        sample=sample,
        seed=seed,
    )
