"""Small concordances whose senses are known."""

import random

from synclean.concordance.model import Line

WORDS_OF_SENSE = {
    "money": [
        "loan",
        "interest",
        "account",
        "deposit",
        "mortgage",
        "credit",
        "manager",
        "cheque",
        "savings",
        "customer",
    ],
    "river": ["river", "water", "mud", "fish", "reed", "willow", "boat", "stream", "swim", "flood"],
}
WORDNET = (
    "# Test\teng\t\t\n"
    "00000001-n\teng:lemma\tbank\n"
    "00000001-n\teng:def\t0\ta firm where a customer has an account, a loan, a deposit or credit\n"
    "00000002-n\teng:lemma\tbank\n"
    "00000002-n\teng:def\t0\tland beside a river or stream, with mud and reed near the water\n"
    "00000003-n\teng:lemma\tbank\n"
    "00000003-n\teng:def\t0\tsideways tilt of some aircraft\n"
)


def bank_lines(seed=0, shared=("the", "we", "that"), **counts):
    """Lines that draw their words from each sense's own; the id names the sense."""
    draw = random.Random(seed)

    def side(sense):
        return " ".join(draw.choices([*WORDS_OF_SENSE[sense], *shared], k=7))

    return [
        Line(side(sense), draw.choice(["bank", "banks"]), side(sense), f"{sense}-{number}")
        for sense, count in counts.items()
        for number in range(count)
    ]


def as_table(lines):
    return "id\tleft\tkeyword\tright\n" + "".join(f"{x.id}\t{x.left}\t{x.keyword}\t{x.right}\n" for x in lines)


def senses_in_groups(result):
    """The senses that each group holds, in the groups' order."""
    groups = {}
    for row in sorted(result.rows(), key=lambda row: row.group):
        groups.setdefault(row.group, set()).add(row.id.partition("-")[0])
    return list(groups.values())
