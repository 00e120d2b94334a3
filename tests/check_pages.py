"""Results of a check made by hand, and reading the review page that shows them."""

import synclean
from pages import press, texts
from synclean import CheckResult, Synset, SynsetResult
from synclean.checking.results import LiteralResult

BANK, LENDER, GOOD = "09213565-n", "08420278-n", "01123148-a"


def literal(spelling, score, **more):
    verdict = "unknown" if score is None else "suspect" if score > 0.5 else "fits"
    return LiteralResult(spelling, verdict, score, f"why {spelling}", 1, 1, **more)


def judged(synset_id, gloss, source_words, *literals):
    synset = Synset([each.literal for each in literals], synset_id)
    return SynsetResult(synset, list(literals), gloss=gloss, source_words=source_words)


RESULT = CheckResult(
    [
        judged(BANK, "sloping land", ["bank"], literal("rive", 0.1), literal("banque", 0.95, better_synset=LENDER)),
        judged(
            LENDER, "a financial institution", ["bank", "lender"], literal("établissement", 0.2), literal("-ment", None)
        ),
        judged(GOOD, "having desirable qualities", ["good"], literal("agreable", 0.85), literal("mauvais", 0.6)),
    ]
)
QUEUE = ["banque", "agreable", "mauvais", "établissement", "rive", "-ment"]


def page_opener(visit, folder):
    """A function that writes a result's page, opens it in a new tab, and presses `keys`: by default, for the queue."""

    def open_page(result=RESULT, *corpus, name="review.html", keys="q", **options):
        synclean.write_review_page(result, folder / name, *corpus, **{"lang": "fr", **options})
        page = opened(visit(folder / name))
        press(page, keys)
        return page

    return open_page


def opened(page):
    page.wait_for_function("Boolean(document.body.dataset.view)")
    return page


def current(page):
    return texts(page, "#item h2")[0]


def outcomes(page):
    return texts(page, "#queue .outcome")
