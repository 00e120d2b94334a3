"""A server's workers hold one copy of the knowledge between them."""

import os
import sys
from pathlib import Path

import psutil
import pytest

import synclean
from combined_samples import random_world, tab
from support import serving, wait_until
from synclean_client import Client

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs the list of a process's mapped files")


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    """Files that are large enough for their tables to be shared. One reference is French, and so a dictionary."""
    folder = tmp_path_factory.mktemp("world")
    wordnet, source, (dictionary, _) = random_world(0, size=2_500)
    for name, lang, each in (("wordnet", "fra", wordnet), ("source", "eng", source), ("dictionary", "fra", dictionary)):
        (folder / f"{name}.tab").write_text(tab(lang, {synset.id: synset.literals for synset in each.synsets}))
    return folder, wordnet, ("--source", folder / "source.tab", "--reference", folder / "dictionary.tab")


def mapped_tables(server, scratch):
    """For each worker, the files that it maps from the temporary folder."""
    maps = (each.memory_maps() for each in psutil.Process(server.process.pid).children())
    tables = [{each.path for each in listed if Path(each.path).is_relative_to(scratch)} for listed in maps]
    return [each for each in tables if each]


def test_workers_map_the_same_tables_and_answer_as_the_library_does(world, example_index, tmp_path):
    folder, wordnet, evidence = world
    served = "--wordnet", f"fr={folder / 'wordnet.tab'}", "--corpus", f"fr={example_index}", "--workers", 2
    expected = synclean.check(folder / "wordnet.tab", example_index, source=evidence[1], references=evidence[3])
    with serving(*served, *evidence, env=os.environ | {"TMPDIR": str(tmp_path)}) as server:
        first, *others = mapped_tables(server, tmp_path)
        assert len(first) > 1 and others == [first, first]
        files = set(tmp_path.rglob("*.npy"))
        with Client(server.address) as client:
            for judged in expected.synsets[:30]:
                assert client.check_synset(judged.synset, corpus="fr", wordnet="fr").literals == judged.literals
            client.check_synsets(wordnet.synsets, corpus="fr")
            client.check_synset(wordnet.synsets[0], sentences=["La rive est haute."] * 50, wordnet="fr")
        assert set(tmp_path.rglob("*.npy")) == files, "something of a request was written"
    assert not list(tmp_path.glob("synclean-*"))


def test_a_languages_dictionary_is_shared_once_it_is_asked_for_and_goes_with_a_killed_server(world, tmp_path):
    _, wordnet, evidence = world
    with serving(*evidence, "--workers", 1, env=os.environ | {"TMPDIR": str(tmp_path)}) as server:
        assert not mapped_tables(server, tmp_path)
        with Client(server.address) as client:
            client.check_synset(wordnet.synsets[0], lang="fr")
        assert mapped_tables(server, tmp_path)
        server.process.kill()
        wait_until(lambda: not list(tmp_path.glob("*/*.npy")))


def test_a_server_remembers_nothing_of_a_batch(world, example_index, tmp_path):
    _, wordnet, _ = world
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
    with serving("--corpus", f"fr={example_index}", "--workers", 1, env=environment) as server:
        with Client(server.address) as client:
            assert client.check_synsets(wordnet.synsets, corpus="fr").rows()
        assert (tmp_path / "synclean/vectors").exists() and not (tmp_path / "synclean/findings").exists()
