"""Taking up a group table where an editor left it."""

from dataclasses import replace

import pytest

import synclean
from group_samples import as_table, bank_lines
from support import run, table
from synclean.concordance.loading import load_concordance
from synclean.errors import InputError
from synclean.grouping.grouper import Grouper
from synclean.grouping.linking.remarks import on_links
from synclean.grouping.results import GroupRow, UnusedSynset
from synclean.grouping.resuming import read_saved_groups, resume
from synclean.grouping.settings import GroupSettings
from synclean.io.tables.writing import write_table

# As a page of 0.1 exported it, after two renames and a move to a new group.
FIRST_FORMAT = (
    "\ufeffid,word,group,label,synset,left,keyword,right,confidence,leaf,split\r\n"
    "1,bank,1,money,08420278-n,a loan from the,bank,was refused,0.9,1,1\r\n"
    "2,bank,1,money,08420278-n,'=the loan of a,bank,in town,0.8,2,3\r\n"
    "3,bank,2,'-shore,,fish by the river,bank,all day,0.7,3,2\r\n"
    "4,bank,4,group 4,,a river,bank,of fog,,4,4\r\n"
)


def fresh(lines):
    return Grouper("none").group(lines, GroupSettings(groups=2), lang="en")


def resumed(path):
    return resume(fresh(load_concordance(path, "en")), read_saved_groups(path, "en"))


def cells(result):
    return [(row.group, row.label, row.synset, row.confidence) for row in result.rows()]


@pytest.fixture(scope="module")
def grouped():
    return fresh(bank_lines(money=20, river=12))


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".jsonl"])
def test_an_untouched_table_gives_the_same_result(tmp_path, grouped, suffix):
    write_table(path := tmp_path / f"groups{suffix}", GroupRow._fields, grouped.rows())
    result = resumed(path)
    assert (result.lines, result.words) == (grouped.lines, grouped.words)


def test_a_table_from_the_first_release(tmp_path):
    (path := tmp_path / "groups.csv").write_text(FIRST_FORMAT, "utf-8")
    result = resumed(path)
    assert cells(result) == [
        (1, "money", "08420278-n", 0.9),
        (1, "money", "08420278-n", 0.8),
        (2, "-shore", "", 0.7),
        (3, "group 4", "", 0.5),
    ]
    assert [group.size for group in result.words[0].groups] == [2, 1, 1]


def test_edits_in_a_spreadsheet(tmp_path, grouped):
    rows = grouped.rows()
    money, river = rows[0].label, rows[-1].label
    rows[0] = rows[0]._replace(group=2.0)
    rows[1] = rows[1]._replace(group="slang", label="slang", confidence="0,25")
    rows[-1] = rows[-1]._replace(group="", label="", confidence="")
    write_table(path := tmp_path / "groups.csv", GroupRow._fields, rows)
    result = resumed(path)
    assert [(group.label, group.size) for group in result.words[0].groups] == [(money, 18), (river, 13), ("slang", 1)]
    assert cells(result)[1] == (3, "slang", "", 0.25)
    assert cells(result)[-1] == cells(grouped)[-1]
    assert "most like them: 1" in result.remarks[1]
    assert "differ in label or synset (bank 2)" in result.remarks[2]
    assert set(result.words[0].groups[1].collocates) & {"river", "water", "fish", "boat", "mud"}


@pytest.mark.parametrize(
    ("synset", "expected"),
    [
        ("09213565-n", ["Synsets that match none of these lines: bank 02787772-n."]),
        (
            "",
            [
                "Groups that match no synset, so likely a missing sense: bank 1.",
                "Synsets that match none of these lines: bank 09213565-n, bank 02787772-n.",
            ],
        ),
    ],
)
def test_remarks_on_links_follow_the_table(tmp_path, grouped, synset, expected):
    money, river = grouped.words[0].groups
    unused = [UnusedSynset("09213565-n", "sloping land"), UnusedSynset("02787772-n", "a building")]
    word = replace(grouped.words[0], groups=[money, replace(river, missing_sense=True)], unused_synsets=unused)
    linked = replace(grouped, words=[word], remarks=["Another remark.", *on_links([word])])
    # The editor swaps the groups' numbers, and may link the river's.
    rows = [row._replace(group=3 - row.group, synset=synset if row.group == 2 else "") for row in linked.rows()]
    write_table(path := tmp_path / "groups.csv", GroupRow._fields, rows)
    assert resume(linked, read_saved_groups(path, "en")).remarks[1:] == ["Another remark.", *expected]


def test_a_concordance_is_no_group_table(tmp_path):
    (path := tmp_path / "lines.tsv").write_text(as_table(bank_lines(money=2)))
    assert read_saved_groups(path) is None
    path.write_text("group\tleft\tkeyword\tright\nlearners\tthe\tbank\tis shut\n")
    assert read_saved_groups(path) is None


@pytest.mark.parametrize("cell", ["high", "nan", "70"])
def test_a_bad_confidence_names_its_line(tmp_path, cell):
    (path := tmp_path / "groups.csv").write_text(FIRST_FORMAT.replace("0.7", cell), "utf-8")
    with pytest.raises(InputError, match="line 4: a confidence is from 0 to 1"):
        read_saved_groups(path)


@pytest.mark.parametrize(("options", "keywords"), [(["--afresh"], {"afresh": True}), (["--groups", 3], {"groups": 3})])
def test_lines_that_are_grouped_anew_keep_their_files(example_index, tmp_path, options, keywords):
    run("group", "--word", "partie", "--corpus", example_index, "--model", "none", "--out", tmp_path / "groups.csv")
    again = table(run("group", tmp_path / "groups.csv", "--lang", "fr", "--model", "none", *options).stdout)
    assert {row["file"] for row in again} == {"corpus.txt"}
    rows = synclean.group(tmp_path / "groups.csv", lang="fr", model="none", **keywords).rows()
    assert {row.file for row in rows} == {"corpus.txt"}
