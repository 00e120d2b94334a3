"""The cache stays within its limit, and never takes an entry from under its user."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from support import run
from synclean import InputError
from synclean.io import cache
from synclean.io.cache_entries import MANIFEST, entries

SIZE = 2_000_000


@pytest.fixture(autouse=True)
def room_for_two(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("SYNCLEAN_CACHE_GB", str(2.5 * SIZE / 1e9))


class Opened:
    def __init__(self, folder):
        self.folder = folder
        self.text = (folder / "data").read_text().strip()


def use(name, version="1", load=Opened):
    def build(folder):
        (folder / "data").write_text(f"{name}{version}".ljust(SIZE))

    return cache.cached("things", name, version, build, load)


def held():
    return sorted(Opened(entry.folder).text for entry in entries())


def test_the_least_recently_used_entry_goes():
    for age, name in enumerate("ab", 1):
        os.utime(use(name).folder / MANIFEST, (age, age))
    use("a")
    use("c")
    assert held() == ["a1", "c1"]


@pytest.mark.parametrize("load", [Opened, lambda folder: (folder,)])
def test_an_open_entry_stays_even_past_the_limit(load, monkeypatch):
    monkeypatch.setenv("SYNCLEAN_CACHE_GB", "0")
    _opened = use("a", load=load)
    use("b")
    use("c")
    assert held() == ["a1", "c1"]


def test_an_open_entry_is_rebuilt_beside_itself_and_goes_once_it_is_closed():
    old, new = use("a"), use("a", "2")
    assert (Opened(old.folder).text, new.text, use("a", "2").folder) == ("a1", "a2", new.folder)
    del old, new
    use("a", "3")
    assert held() == ["a3"]


def test_files_that_the_system_keeps_dont_stop_a_rebuild(monkeypatch):
    use("a")
    with monkeypatch.context() as windows:  # It cannot remove a file that some array still maps.
        windows.setattr(shutil, "rmtree", lambda *_, **__: None)
        assert use("a", "2").text == "a2"
    use("b")
    assert held() == ["a2", "b1"]


def test_clear_spares_what_another_process_has_open_until_it_is_killed():
    use("a")
    code = "from synclean.io.cache import cached; x = cached('things', 'a', '1', None, str); print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        use("b")
        assert "2 entries, 4.0 MB of at most 5.0 MB" in run("cache").stdout
        shown = run("cache", "--clear").stdout
        process.kill()
    assert ("Removed 1 entry, 2.0 MB" in shown, "in use" in shown, held()) == (True, True, ["a1"])
    assert "0 entries" in run("cache", "--clear").stdout


def test_a_large_file_is_verified_only_when_it_was_touched(monkeypatch):
    file = use("a").folder / "data"
    verified = []
    checksum = cache.file_checksum
    monkeypatch.setattr(cache, "file_checksum", lambda path: verified.append(path) or checksum(path))
    use("a")
    assert verified == []
    os.utime(file, (1, 1))
    use("a"), use("a")
    assert verified == [file]
    file.write_text("x".ljust(SIZE))
    assert use("a").text == "a1"


def test_an_entry_of_release_0_1_is_kept():
    folder = use("a").folder
    (folder / "data").write_text("kept")
    (folder / MANIFEST).write_text(
        json.dumps({"version": "1", "files": {"data": cache.file_checksum(folder / "data")}})
    )
    assert use("a").text == "kept"


def test_a_build_may_use_the_cache_and_a_failed_one_leaves_nothing():
    def build(folder):
        use("a")
        assert folder.is_dir()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cache.cached("things", "outer", "1", build, Opened)
    assert held() == ["a1"]


@pytest.mark.parametrize("setting", ["lots", "-1", "nan"])
def test_a_limit_that_is_no_size(setting, monkeypatch):
    monkeypatch.setenv("SYNCLEAN_CACHE_GB", setting)
    with pytest.raises(InputError, match="number of gigabytes"):
        use("a")
