"""A small grouping for the group page, and reading that page."""

from pages import MARKUP, press, texts
from synclean.concordance.model import Line
from synclean.grouping.results import Group, GroupedLine, GroupResult, UnusedSynset, WordGroups
from synclean.numeric.dendrogram import Dendrogram, Merge

# Each leaf's two lines. Leaves 0 and 1 make the first group, and leaf 2 the second.
CONTEXTS = [
    [("she paid money into the", "on Monday"), ("money", "")],
    [("a loan from the", "was refused"), ("the loan of a", "in town")],
    [("they fished from the river", "all day"), ("=SUM(A1) river", MARKUP)],
]


def grouping(words=("bank", "shore"), contexts=CONTEXTS, lang="en"):
    lines, grouped = [], []
    for word in words:
        first = len(lines)
        for leaf, pairs in enumerate(contexts):
            for left, right in pairs:
                lines.append(GroupedLine(Line(left, word, right, str(len(lines) + 1), word), 1 + leaf // 2, leaf, 0.5))
        groups = [
            Group(1, "finance", 4, ["money", "loan"], [first + 2], "08420278-n", "a financial institution"),
            Group(2, "river", 2, ["fished"], [first + 4], missing_sense=True),
        ]
        tree = Dendrogram([Merge(0, 1, 0.4, 2), Merge(2, 3, 0.9, 3)], 0.65)
        grouped.append(WordGroups(word, groups, tree, [UnusedSynset("00169305-n", "a flight maneuver")]))
    return GroupResult(lines, grouped, lang)


def groups(page):
    """Each group's label and number of lines."""
    sizes = [int(size.split()[0]) for size in texts(page, ".group .size")]
    return list(zip(texts(page, ".group h2"), sizes, strict=True))


def marked(page):
    """The left context of the line that a digit would move."""
    return page.locator(".line[aria-current] .before").text_content()


def click_in_group(page, number, button):
    page.locator(".group").nth(number - 1).get_by_role("button", name=button, exact=True).click()


def search(page, query):
    page.locator("#search").fill(query)
    press(page, "Enter")


def import_table(page, path):
    """Returns what the page says of it."""
    page.evaluate("say('')")
    with page.expect_file_chooser() as chooser:
        press(page, "i")
    chooser.value.set_files(path)
    page.locator("#status:not(:empty), dialog[open]").first.wait_for()
    return page.locator("#status").text_content()
