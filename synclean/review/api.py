"""A review page from either job's result."""

from collections.abc import Sequence

from synclean.checking.results import CheckResult
from synclean.corpus.opening import CorpusSource, open_corpus
from synclean.editing.decisions import Decision
from synclean.grouping.results import GroupResult
from synclean.io.files import StrPath
from synclean.review.check_page import DEFAULT_ITEMS, write_check_page
from synclean.review.group_page import DEFAULT_LINES, write_group_page
from synclean.text.languages import canonical_language


def write_review_page(
    result: CheckResult | GroupResult,
    out: StrPath,
    corpus: CorpusSource | None = None,
    *,
    title: str = "",
    lang: str = "",
    decisions: Sequence[Decision] = (),
    max_items: int | None = None,
) -> None:
    """Write the page. A check's page shows lines from `corpus`, and leaves `decisions` out of its queue."""
    if isinstance(result, GroupResult):
        write_group_page(out, result, title, DEFAULT_LINES if max_items is None else max_items)
        return
    index = None if corpus is None else open_corpus(corpus, lang)
    write_check_page(
        out,
        result,
        title=title,
        lang=canonical_language(lang) or (index.lang if index else ""),
        find_lines=(lambda literal, pos, limit: index.concordance(literal, pos, limit=limit)) if index else None,
        decisions=decisions,
        max_items=DEFAULT_ITEMS if max_items is None else max_items,
    )
