import pytest

import synclean
from group_samples import bank_lines
from synclean import Line


def only_group(lines, lang):
    return synclean.group(lines, lang=lang, model="none", one_word=True, groups=1).words[0].groups[0]


def test_labels_leave_out_function_words_and_names():
    tails = ["again near Springfield", "after the flood", "again in Springfield", "after a flood, again"]
    group = only_group([Line("She walked along the muddy", "bank", tail) for tail in tails], "en")
    assert set(group.collocates) == {"muddy", "walked", "flood"}


@pytest.mark.parametrize(
    ("lefts", "keyword", "expected"),
    [
        (
            ["pour rompre la", "il a rompu la", "sans rompre la", "elle rompit la"],
            "glace",
            ("idiom", "rompre la glace"),
        ),
        (["vers la Mer de", "sur la", "dans la", "près de la"], "Glace", ("name", "Glace")),
        (["devant la", "dans la", "sur la", "sous la"], "glace", ("", "")),
        (["Il part.", "Oui.", "Il gèle !", ""], "Glace", ("", "")),
    ],
)
def test_idioms_and_names(lefts, keyword, expected):
    rights = ["entre eux", ", dit-il", "du salon", "enfin"]
    group = only_group([Line(left, keyword, right) for left, right in zip(lefts, rights, strict=True)], "fr")
    assert (group.kind, group.phrase) == expected


def test_a_name_takes_in_its_other_words():
    lines = [Line(f"{verb} the West", "Bank", "today") for verb in ("visit", "left", "across")]
    assert only_group(lines, "en").phrase == "West Bank"


@pytest.mark.parametrize("groups", [1, 3, 12])
def test_branches_are_described_as_the_groups_of_other_cuts(groups):
    lines = bank_lines(money=25, river=20)
    branches = synclean.group(lines, lang="en", model="none").words[0].branches
    recut = synclean.group(lines, lang="en", model="none", groups=groups).words[0]
    assert len(branches) == 59
    assert all(group.collocates in [branch.collocates for branch in branches] for group in recut.groups)
