import csv
import json
import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest

from support import COMMAND, EXAMPLES, PLANTED, run, serving, table

WORDNET = EXAMPLES / "wordnet.tab"
CLUSTER = ("--method", "cluster")


def on_a_terminal(*arguments):
    ours, theirs = pty.openpty()
    process = subprocess.Popen([*COMMAND, *map(str, arguments)], stdout=theirs, stderr=theirs)
    os.close(theirs)
    shown = b""
    with suppress(OSError), open(ours, "rb", buffering=0) as terminal:  # noqa: PTH123
        while part := terminal.read(4096):
            shown += part
    assert process.wait() == 0
    return shown.decode()


def test_every_output_holds_the_same_rows(example_index, tmp_path):
    outputs = [part for name in ("r.tsv", "r.CSV", "r.jsonl") for part in ("--out", tmp_path / name)]
    piped = run("check", WORDNET, "--corpus", example_index, *CLUSTER)
    assert run("check", WORDNET, "--corpus", EXAMPLES / "corpus.txt", *CLUSTER, *outputs).stdout == ""
    rows = table(piped.stdout)
    assert list(rows[0])[:8] == [
        *("synset", "literal", "verdict", "score", "reason", "cluster", "occurrences", "better_synset")
    ]
    assert {row["literal"] for row in rows[:3]} == PLANTED
    assert (tmp_path / "r.tsv").read_text() == piped.stdout
    assert list(csv.DictReader((tmp_path / "r.CSV").read_text("utf-8-sig").splitlines())) == rows
    records = map(json.loads, (tmp_path / "r.jsonl").read_text().splitlines())
    assert [{key: str(value) for key, value in record.items()} for record in records] == rows
    assert "always splits" in piped.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        (WORDNET,),
        (WORDNET, *CLUSTER),
        (WORDNET, *CLUSTER, "--no-normalise", "--max-features", 20, "--weighting", "binary", "--link", "single"),
        ("--literals", "rive, berge, banque, =absent", "--lang", "fr", "--groups", 3, "--seed", 5),
    ],
)
def test_a_server_gives_the_same_bytes(arguments, example_index, example_server):
    local = run("check", *arguments, "--corpus", example_index)
    remote = run("check", *arguments, "--corpus", "fr", "--server", example_server)
    assert (remote.stdout, remote.stderr) == (local.stdout, local.stderr)


def test_a_real_wordnet_gives_the_same_bytes_over_grpc(shared_data, slovene_index):
    arguments = "check", shared_data / "wordnets/wn-data-slv.tab.xz", *CLUSTER
    with serving("--corpus", f"sl={slovene_index}", "--workers", 1) as server:
        remote = run(*arguments, "--corpus", "sl", "--server", server.address).stdout
    assert remote == run(*arguments, "--corpus", slovene_index).stdout
    assert len(table(remote)) == 70_945


def test_a_terminal_gets_a_summary_and_a_lone_synset_its_dendrogram(example_index):
    summary = on_a_terminal("check", WORDNET, "--corpus", example_index, *CLUSTER)
    assert ("banque" in summary, "3 suspect" in summary, "\t" in summary) == (True, True, False)
    lone = on_a_terminal(
        "check", "--literals", "rive, berge, banque, [red]\x1b]0;x", "--corpus", example_index, *CLUSTER
    )
    assert "─── banque  ◂ cluster 2" in lone
    assert ("[red]" in lone, "\x1b]0;" in lone) == (True, False)


def test_cells_stay_text(example_index):
    result = run("check", "--literals", "=1+1, 'Minnie' Mouse, -ment, @x", "--corpus", example_index, *CLUSTER)
    assert {row["literal"] for row in table(result.stdout)} == {"'=1+1", "''Minnie' Mouse", "'-ment", "'@x"}


def test_fail_on_suspects(example_index):
    run("check", WORDNET, "--corpus", example_index, *CLUSTER, "--fail-on-suspects", status=3)
    run("check", WORDNET, "--corpus", example_index, *CLUSTER, "--fail-on-suspects", "--groups", 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "WORDNET or --literals"),
        (("absent.tab",), "no such file"),
        ((WORDNET, "--lang", "sl"), "the corpus is in 'fr'"),
        ((WORDNET, "--out", "r.pdf"), "extension"),
        ((WORDNET, "--out", "absent/r.tsv"), "no folder"),
        ((WORDNET, "--groups", 0), "groups"),
        ((WORDNET, "--context", "nouns"), "tags"),
        (("--literals", "caf\udce9"), "not valid text"),
        (("--literals", " , "), "no literals"),
        (("--literals", "a", "--pos", "q"), "part of speech"),
    ],
)
def test_bad_usage(arguments, message, example_index):
    assert message in run("check", *arguments, "--corpus", example_index, *CLUSTER, status=2).stderr


def test_an_unknown_corpus_name_lists_the_known(example_server):
    assert "served: fr" in run("check", WORDNET, "--corpus", "de", "--server", example_server, status=2).stderr


def test_an_output_never_replaces_an_input(write, example_index):
    wordnet = write("wordnet.tsv", WORDNET.read_text())
    assert "is an input" in run("check", wordnet, "--corpus", example_index, "--out", wordnet, status=2).stderr
    assert wordnet.read_text() == WORDNET.read_text()


def test_help_and_the_client_load_no_numerical_library():
    script = """
import sys
from synclean_client import Client, cli
for command in ("", *cli.COMMANDS):
    cli.synclean([*command.split(), "--help"], standalone_mode=False)
assert not {"numpy", "scipy", "pyarrow", "torch"} & set(sys.modules)
"""
    assert "Usage" in subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, text=True).stdout
