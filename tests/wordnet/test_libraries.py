"""Wordnets from `wn` and NLTK: the user's database, WNDB folders and Python objects."""

import os
import subprocess
import sys

import pytest

import synclean
from support import run, table
from synclean.wordnet.formats.wndb import open_reader
from wordnet_samples import SAMPLES, SMALL, contents


def wndb_files(version):
    """A database of two nouns, the second a kind of the first. A line starts with its position in the file."""
    header = f"  1 WordNet {version} Copyright 2006 by nobody.  \n"
    first = "{0:08d} 17 n 01 terrain 0 001 ~ {1:08d} n 0000 | sol  \n"
    second = '{1:08d} 17 n 02 rive 0 bord_de_l\'eau 0 001 @ {0:08d} n 0000 | côté; "sur la rive"  \n'
    offsets = len(header), len(header) + len(first.format(0, 0))
    index = "bord_de_l'eau n 1 1 @ 1 0 {1:08d}\nrive n 1 1 @ 1 0 {1:08d}\nterrain n 1 1 ~ 1 0 {0:08d}\n"
    files = {"data.noun": header + (first + second).format(*offsets), "index.noun": index.format(*offsets)}
    return files | {"data.adj": header}, [f"{offset:08d}-n" for offset in offsets]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_wndb_folder(write, line_end):
    files, (ground, bank) = wndb_files("3.0")
    paths = [write(f"WordNet/dict/{name}", text.replace("\n", line_end)) for name, text in files.items()]
    wordnet = synclean.load_wordnet(paths[0].parents[1])
    assert {synset.id: synset.literals for synset in wordnet.synsets} == {
        ground: ["terrain"],
        bank: ["rive", "bord_de_l'eau"],
    }
    assert (wordnet.get(bank).gloss, wordnet.get(bank).relations) == ("côté", [("hypernym", ground)])


def test_offsets_of_another_version_are_not_given_as_those_of_3_0(write):
    files, offsets = wndb_files("3.1")
    folder = [write(name, text) for name, text in files.items()][-1].parent
    assert [synset.id for synset in synclean.load_wordnet(folder).synsets] == [f"eng-31-{id}" for id in offsets]


def test_a_damaged_wndb_folder_and_one_that_is_none(write, tmp_path):
    with pytest.raises(synclean.InputError, match="no WNDB database"):
        synclean.load_wordnet(tmp_path)
    write("data.noun", wndb_files("3.0")[0]["data.noun"][:-60])
    with pytest.raises(synclean.InputError, match="damaged or incomplete"):
        synclean.load_wordnet(tmp_path)


def test_nltk_reader_and_synsets(write, example_index):
    files, (_, bank) = wndb_files("3.0")
    reader = open_reader([write(name, text) for name, text in files.items()][-1].parent)
    assert contents(reader) == contents(reader.all_synsets())
    result = synclean.check_synset(reader.synset("rive.n.01"), example_index, method="cluster")
    assert (result.synset.id, [each.literal for each in result.literals]) == (bank, ["rive", "bord_de_l'eau"])
    assert result.literals[0].occurrences > 0


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    """The environment of a user whose `wn` database has the sample lexicon. `wn` keeps one database per process."""
    environment = os.environ | {"WN_DATA_DIR": str(tmp_path_factory.mktemp("wn"))}
    python(f"wn.add({str(SAMPLES / 'lmf.xml')!r}, progress_handler=None)", environment)
    return environment


def python(code, environment):
    command = [sys.executable, "-c", f"import wn, synclean\n{code}"]
    return subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def test_a_lexicon_in_the_database_checks_like_its_file(database, example_index):
    options = "--corpus", example_index, "--method", "cluster"
    from_database = run("check", "petit:1", *options, env=database).stdout
    assert from_database == run("check", SAMPLES / "lmf.xml", *options, env=database).stdout
    assert len(table(from_database)) == 7
    assert "petit:2" in run("check", "petit:2", *options, env=database, status=2).stderr


def test_wn_wordnet_and_synsets(database):
    code = """
lexicon = wn.Wordnet("petit")
for source in lexicon, lexicon.synsets(), lexicon.synset("petit-09213565-n"):
    loaded = synclean.load_wordnet(source)
    bank = loaded.get("petit-09213565-n")
    print(loaded.lang, len(loaded.synsets), *bank.literals, bank.ili, bank.gloss, *bank.relations[0])"""
    bank = "rive banque i3 terrain en pente hypernym petit-09443453-n"
    assert python(code, database).splitlines() == [f"fr {count} {bank}" for count in (len(SMALL), len(SMALL), 1)]


def test_lists_of_literals_and_things_that_are_no_wordnet():
    assert synclean.load_wordnet([["rive", "berge"], {"b", "a"}]).synsets[1].literals == ["a", "b"]
    for value in 7, ["rive", "berge"]:
        with pytest.raises(synclean.InputError, match=r"not (int|str)"):
            synclean.load_wordnet(value)
