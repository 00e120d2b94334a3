"""Where the evidence comes from: files, the cache, the wn database, downloads and a server."""

import functools
import http.server
import os
import threading
from pathlib import Path

import numpy as np
import pytest

import synclean
from combined_samples import BANK, ENGLISH, FRENCH, SHORE, lmf, tab
from support import run, serving, table
from synclean import Synset
from synclean.checking.combined.model.weights import SHIPPED
from synclean_client import CheckSettings, Client


@pytest.fixture
def user(tmp_path):
    """The environment of a user with an empty wn database."""
    return os.environ | {"WN_DATA_DIR": str(tmp_path / "wn"), "NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}


@pytest.fixture
def site(tmp_path):
    """The address of a web server on loopback that has the test's files."""
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_the_cache_is_reused_and_rebuilt_when_a_wordnet_changes(files, write, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    def check():
        result = synclean.check(files.wordnet, **files.keywords)
        (stored,) = Path(tmp_path / "cache").glob("synclean/concepts/*/vectors.npy")
        return result, stored.stat().st_mtime_ns

    first, built = check()
    write("fr.tab", tab("fra", FRENCH | {BANK: ["caisse"]}))
    assert check()[1] == built
    write("fr.tab", tab("fra", FRENCH))
    write("en.xml", lmf().replace("sloping", "slanted"))
    assert check()[0].synsets[0].gloss == "slanted land beside water"
    write("references/ita.tab", tab("ita", {SHORE: ["sponda"]}))
    assert "riva" in first.synsets[0].literals[0].reason and "riva" not in check()[0].synsets[0].literals[0].reason


def test_a_downloaded_english_wordnet_becomes_the_default_source(files, user, site):
    from_file = run("check", files.wordnet, "--source", files.source).stdout
    without = run("check", files.wordnet, env=user).stdout
    assert without != from_file
    run("check", files.wordnet, "--source", f"{site}/en.xml", env=user, status=2)
    assert not Path(user["WN_DATA_DIR"]).exists()

    assert run("check", files.wordnet, "--source", f"{site}/en.xml", "--download", env=user).stdout == from_file
    assert run("check", files.wordnet, env=user).stdout == from_file
    assert run("check", files.wordnet, "--source", "omw-en:1", "--download", env=user).stdout == from_file
    assert run("check", files.wordnet, "--source", "none", env=user).stdout == without


def test_a_lexicon_is_downloaded_by_its_name_in_wns_index(files, user, site, write):
    project = f"wn.config.add_project('omw-en'); wn.config.add_project_version('omw-en', '1', url='{site}/en.xml')"
    index = write("index/sitecustomize.py", f"import wn; wn.config.index.clear(); {project}")
    user["PYTHONPATH"] = str(index.parent)
    assert "--download" in run("check", files.wordnet, "--source", "omw-en:1", env=user, status=2).stderr
    assert "Sample en" in run("check", files.wordnet, "--source", "omw-en:1", "--download", env=user).stderr
    assert (
        "no such lexicon" in run("check", files.wordnet, "--source", "other:1", "--download", env=user, status=2).stderr
    )


def test_a_failed_download_is_a_message(files, user, site):
    done = run("check", files.wordnet, "--source", f"{site}/missing.xml", "--download", env=user, status=1)
    assert "could not be downloaded" in done.stderr and "404" in done.stderr


def test_wordnets_are_tied_by_ili_whatever_their_ids(files, write):
    renamed = {f"x{place}": (gloss, words) for place, (gloss, words) in enumerate(ENGLISH.values())}
    ours = {f"y{place}": ("", [(word, 1, 0) for word in words]) for place, words in enumerate(FRENCH.values())}
    result = synclean.check(write("ours.xml", lmf(ours, "fra", "fr")), source=write("theirs.xml", lmf(renamed, "oewn")))
    assert [synset.gloss for synset in result.synsets] == [gloss for gloss, _ in ENGLISH.values()]
    assert result.synsets[4].source_words == ("fountain", "spring")


def test_a_source_in_the_wordnets_own_language_is_left_out(files):
    result = synclean.check(files.source, source=files.source)
    assert result.evidence == ["the wordnet itself"] and "own language" in result.remarks[0]


@pytest.mark.parametrize("option", ["--source", "--reference", "--weights"])
def test_missing_and_unreadable_files_are_named(files, write, tmp_path, option):
    for path in (tmp_path / "missing.tab", write("empty.tab", "")):
        assert path.name in run("check", files.wordnet, option, path, status=2).stderr


def test_weights_are_never_unpickled_and_must_be_whole(files, write, tmp_path):
    np.savez(tmp_path / "pickled.npz", format=np.array([{}], object))
    for path in (tmp_path / "pickled.npz", write("cut.npz", SHIPPED.read_bytes()[:50_000])):
        with pytest.raises(synclean.InputError, match="no file of weights"):
            synclean.check(files.wordnet, weights=path)


def test_a_server_judges_like_the_command(files, example_index):
    local = run("check", files.wordnet, "--corpus", example_index, *files.options, "--top", 2).stdout
    served = ("--corpus", f"fr={example_index}", "--wordnet", f"fr={files.wordnet}", "--workers", 1, *files.options)
    with serving(*served) as server, Client(server.address) as client:
        assert run("check", files.wordnet, "--corpus", "fr", "--server", server.address, "--top", 2).stdout == local
        same = client.check_synset(Synset(FRENCH[SHORE], SHORE), corpus="fr", wordnet="fr")
        edited = client.check_synset(Synset(["rive", "allumette"], SHORE), corpus="fr", wordnet="fr")
        everything = client.check_synset(FRENCH[SHORE], corpus="fr", settings=CheckSettings(threshold=0.0))
    in_batch = {row["literal"]: float(row["score"]) for row in table(local) if row["synset"] == SHORE}
    assert {judged.literal: judged.score for judged in same.literals} == in_batch
    assert same.clustering and same.gloss == ENGLISH[SHORE][0]
    assert edited.suspects == ["allumette"]
    assert everything.suspects == FRENCH[SHORE]
