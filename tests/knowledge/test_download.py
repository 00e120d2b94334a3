"""`synclean download`, through NLTK's real downloader, from a mirror on disk."""

import functools
import hashlib
import http.server
import threading
import zipfile

import pytest

from nltk_samples import PACKAGES, REFERENCES, install
from support import run
from synclean import InputError, SyncleanError
from synclean.knowledge.download import fetch
from synclean.knowledge.installed import installed_references, installed_source


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("NLTK_DATA", str(tmp_path / "new" / "nltk_data"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "new" / "nltk_data" / "corpora"


@pytest.fixture
def mirror(tmp_path):
    folder = tmp_path / "mirror"
    install(folder, zipped=True)
    packages = ""
    for file in (folder / "corpora").iterdir():
        with zipfile.ZipFile(file) as archive:
            unzipped = sum(each.file_size for each in archive.infolist())
        packages += (
            f'<package id="{file.stem}" url="{file.as_uri()}" subdir="corpora" unzip="1" license="Free {file.stem}" '
            f'size="{file.stat().st_size}" unzipped_size="{unzipped}" '
            f'checksum="{hashlib.md5(file.read_bytes()).hexdigest()}"/>'
        )
    (folder / "index.xml").write_text(f"<nltk_data><packages>{packages}</packages><collections/></nltk_data>")
    return folder


def test_the_command_installs_all_and_names_the_licences(data, mirror):
    shown = run("download", "--from", mirror).stderr
    assert shown.count("downloaded to") == 3
    assert all(f"Licence: Free {name}\n" in shown for name in PACKAGES)
    assert "Warning" not in shown
    assert installed_source().read().get("09213565-n").literals[0] == "bank"
    assert [each.name for each in installed_references()] == REFERENCES


def test_a_repeat_fetches_only_what_is_damaged(data, mirror):
    fetch((mirror / "index.xml").as_uri())
    assert [package.is_new for package in fetch(str(mirror))] == [False, False, False]
    (data / "omw-1.4.zip").write_bytes(b"PK")
    assert [package.is_new for package in fetch(str(mirror))] == [False, True, False]
    assert installed_references()[0].read().name == "WOLF"


def test_an_interruption_leaves_no_half_file_and_no_lock(data, mirror):
    def interrupt(stage, done, total):
        if (data / "omw-1.4.zip.tmp").exists():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetch(str(mirror), interrupt)
    assert {file.name.removesuffix(".zip") for file in data.iterdir()} == {"wordnet"}
    assert [package.is_new for package in fetch(str(mirror))] == [False, True, True]


def test_a_file_that_is_not_as_the_index_says_is_not_installed(data, mirror):
    file = mirror / "corpora/wordnet.zip"
    file.write_bytes(file.read_bytes()[::-1])
    with pytest.raises(SyncleanError, match=r"WordNet 3\.0 could not be downloaded.*mismatch"):
        fetch(str(mirror))
    assert installed_source() is None


@pytest.mark.parametrize(
    ("text", "message"),
    [(None, "no such file"), ("<html><p>Sign in", "no index of NLTK's data"), ("<html/>", "does not list wordnet")],
)
def test_what_is_no_index(data, write, tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        fetch(str(write("index.xml", text) if text else tmp_path / "index.xml"))


def test_a_mirror_on_loopback_becomes_the_default_of_check(data, mirror, write, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    wordnet = write("fr.tab", "# Sample\tfra\t-\tMIT\n00001740-n\tlemma\tchose\n")
    assert "synclean download" in run("check", wordnet).stderr
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=mirror)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        site, index = f"http://127.0.0.1:{server.server_port}", mirror / "index.xml"
        index.write_text(index.read_text().replace(mirror.as_uri(), site))
        try:
            assert run("download", "--from", f"{site}/index.xml").stderr.count("downloaded to") == 3
            (mirror / "corpora/wordnet.zip").unlink()  # What is installed is not fetched again.
            assert run("download", "--from", f"{site}/index.xml").stderr.count("up to date") == 3
            assert "404" in run("download", "--from", f"{site}/other.xml", status=1).stderr
        finally:
            server.shutdown()
    assert "synclean download" not in run("check", wordnet).stderr
