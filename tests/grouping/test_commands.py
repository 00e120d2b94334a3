import json
import random
import subprocess
import sys
from collections import Counter
from xml.etree import ElementTree

import pytest

import synclean
from group_samples import WORDNET, as_table, bank_lines
from support import SHARED, run, serving, table
from synclean import GroupSettings, InputError, Line
from synclean.grouping.evaluation.measures import matched_agreement
from synclean.grouping.evaluation.tables import evaluate_senses
from synclean_client import Client

LINES = [*bank_lines(money=25, river=15), Line("=1+1 loan credit", "bank", "'s account", "money-99")]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bank")
    (folder / "lines.tsv").write_text(as_table(LINES))
    (folder / "wn.tab").write_text(WORDNET)
    (folder / "corpus.txt").write_text("".join(f"{x.left} {x.keyword} {x.right}.\n" for x in LINES))
    (folder / "gold.tsv").write_text("id\tword\tsense\n" + "".join(f"{x.id}\tbank\t{x.id[:5]}\n" for x in LINES))
    return folder


@pytest.fixture(scope="module")
def server(files):
    served = "--corpus", f"en={files / 'corpus.txt'}", "--wordnet", f"en={files / 'wn.tab'}"
    with serving(*served, "--model", "none", "--workers", 1) as running:
        yield running.address


def test_table_page_and_evaluation(files, tmp_path):
    outputs = [part for name in ("g.tsv", "g.html") for part in ("--out", tmp_path / name)]
    done = run("group", files / "lines.tsv", "--lang", "en", "--model", "none", *outputs)
    assert "41 lines of 1 word: 2 groups" in done.stderr and "Evidence: the lines" in done.stderr
    rows = table((tmp_path / "g.tsv").read_text())
    assert list(rows[0])[:8] == ["id", "word", "group", "label", "synset", "left", "keyword", "right"]
    assert rows[-1]["left"] == "'=1+1 loan credit"
    assert "<html" in (tmp_path / "g.html").read_text()

    curves = "--curve", tmp_path / "c.tsv", "--plot", tmp_path / "c.svg", "--max-groups", 6
    figures = json.loads(run("evaluate", "senses", files / "gold.tsv", tmp_path / "g.tsv", *curves).stdout)
    assert figures["ari"] == figures["accuracy"] == 1
    ari = [float(point["ari"]) for point in table((tmp_path / "c.tsv").read_text())]
    assert ari[:2] == [0, 1] and ari[1:] == sorted(set(ari[1:]), reverse=True) and len(ari) == 6
    assert len(ElementTree.parse(tmp_path / "c.svg").findall("{*}polyline")) == 4


@pytest.mark.parametrize(
    "arguments", [["lines.tsv"], ["--word", "bank", "--method", "positional", "--ratio", 0.5, "--threshold", 0.6]]
)
def test_a_server_gives_the_same_bytes(files, server, arguments):
    local = run("group", *arguments, "--corpus", "corpus.txt", "--wordnet", "wn.tab", "--model", "none", cwd=files)
    remote = run("group", *arguments, "--corpus", "en", "--wordnet", "en", "--server", server, cwd=files)
    assert len(table(local.stdout)) == len(LINES)
    assert (remote.stdout, remote.stderr) == (local.stdout, local.stderr)


def test_client(server):
    with Client(server) as client:
        word = client.group_concordance([line[:3] for line in LINES], lang="en", wordnet="en").words[0]
        assert [group.synset for group in word.groups] == ["00000001-n", "00000002-n"]
        assert word.unused_synsets and len(word.dendrogram.merges) == len(LINES) - 1
        sent = client.group_concordance(word="mud", sentences=["Mud here.", "More mud."], lang="en")
        assert [row.keyword for row in sent.rows()] == ["Mud", "mud"]
        for field, request in {
            "lines": {"lines": [Line("a", " ", "b")]},
            "sentences": {"word": "mud", "sentences": "Mud here."},
            "word": {"word": "zebra", "corpus": "en"},
            "wordnet": {"lines": LINES, "wordnet": "/etc/hostname"},
            "settings.tags": {"lines": LINES, "settings": GroupSettings(method="positional", tags=True)},
        }.items():
            with pytest.raises(InputError) as raised:
                client.group_concordance(**request)
            assert raised.value.field == field


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "give LINES"),
        (["missing.tsv"], "no such file"),
        (["lines.tsv", "--out", "lines.tsv"], "is an input"),
        (["lines.tsv", "--groups", 2, "--threshold", 0.3], "give one of them"),
    ],
)
def test_bad_usage(files, arguments, message):
    assert message in run("group", *arguments, status=2, cwd=files).stderr


def test_keywords(write):
    tokens = (
        [("the", "DET")] * 9 + [("run", "NOUN"), ("run", "VERB")] * 2 + [("dog", "NOUN")] * 5 + [(".", "PUNCT")] * 20
    )
    corpus = write("c.conllu", "".join(f"1\t{word}\t{word}\t{tag}\t_\t_\t0\t_\t_\t_\n\n" for word, tag in tokens))
    rows = [tuple(row.values()) for row in table(run("keywords", corpus, "--lang", "en").stdout)]
    assert rows == [("run", "4", "2", "NOUN VERB"), ("the", "9", "1", "DET"), ("dog", "5", "1", "NOUN")]
    assert [
        row["word"] for row in table(run("keywords", corpus, "--lang", "en", "--by-frequency", "--top", 2).stdout)
    ] == ["the", "dog"]


def test_kruskal_matching():
    # A and 1 match, then B and 2; the small group 3 joins A's tree. One line of A lies in group 2.
    cells = Counter({("A", 1): 6, ("A", 2): 1, ("A", 3): 1, ("B", 2): 4})
    recall, precision = (7 / 8 + 4 / 4) / 2, (7 / 7 + 4 / 5) / 2
    assert list(matched_agreement(cells).values()) == pytest.approx([recall, precision, recall * precision])
    assert matched_agreement(Counter({("A", 1): 6, ("B", 1): 4}))["accuracy"] == 1  # the paper's bath tub


def test_measures_agree_with_the_reference_script(shared_data, write):
    gold, draw = shared_data / "senses/semcor.gold.tsv", random.Random(0)
    rows = "".join(f"{n}\t{draw.choice(['1', '1', '2', '3', ''])}\n" for n in range(1, 15_000))
    result = write("result.tsv", "id\tgroup\n" + rows)
    expected = json.loads(subprocess.check_output([sys.executable, SHARED / "score.py", "senses", gold, result]))
    figures = evaluate_senses(gold, result)
    assert {name: round(figures[name], 3) for name in expected} == expected


def test_evaluation_of_ids_that_restart_with_each_word(write):
    gold = write("gold.tsv", "id\tword\tsense\n1\ta\tx\n2\ta\ty\n1\tb\tx\n2\tb\tx\n")
    result = write("result.tsv", "id\tword\tgroup\n1\ta\t1\n2\ta\t2\n1\tb\t1\n2\tb\t1\n")
    assert evaluate_senses(gold, result)["ari"] == 1


@pytest.mark.parametrize(
    ("rows", "message"), [("7\t1\n", "no row has the id"), ("1\t1\n1\t2\n", "line 3: line 2 has the same id")]
)
def test_evaluation_refuses_ids_that_cannot_be_matched(write, rows, message):
    with pytest.raises(InputError, match=message):
        evaluate_senses(write("gold.tsv", "id\tword\tsense\n1\ta\tx\n"), write("result.tsv", "id\tgroup\n" + rows))


@pytest.mark.parametrize(
    "setting",
    [{"groups": 1.5}, {"groups": True}, {"threshold": "0.5"}, {"one_word": "no"}, {"method": ["combined"]},
     {"seed": None}, {"threshold": float("nan")}, {"grups": 2}],
)  # fmt: skip
def test_a_bad_setting_is_named(setting):
    with pytest.raises(InputError) as raised:
        synclean.group(LINES, lang="en", model="none", **setting)
    assert raised.value.field == f"settings.{next(iter(setting))}"


def test_several_words_of_a_served_corpus(example_server):
    options = (
        "--word",
        "partie",
        "--word",
        "rive",
        "--corpus",
        "fr",
        "--server",
        example_server,
        "--method",
        "positional",
    )
    rows = table(run("group", *options).stdout)
    assert {(row["word"], row["file"]) for row in rows} == {("partie", "corpus.txt"), ("rive", "corpus.txt")}
