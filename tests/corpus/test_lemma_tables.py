"""The cached tables must say just what simplemma's own dictionaries do."""

import pytest
from simplemma.strategies import DefaultDictionaryFactory

from synclean.text import lemma_tables
from synclean.text.lemma_tables import LemmaTable

open_table = lemma_tables.lemma_table.__wrapped__


@pytest.fixture(scope="module")
def slovene():
    return dict(DefaultDictionaryFactory().get_dictionary("sl"))


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def test_a_table_has_the_dictionarys_words_and_no_others(slovene):
    table = open_table("sl")
    assert isinstance(table, LemmaTable) and dict(table) == slovene and len(table) == len(slovene)
    near = [changed for form in list(slovene)[::50] for changed in (form[:-1], form[1:], f"{form}x", f"{form}\t")]
    for form in (*near, "", "\n", "\ud800"):
        assert table.get(form) == slovene.get(form)


def test_any_mapping_can_become_a_table(tmp_path):
    lemma_tables._save({"hiše": "hiša", "hiš": "hiša"}, tmp_path)
    assert dict(LemmaTable(tmp_path)) == {"hiše": "hiša", "hiš": "hiša"}


def test_a_damaged_table_is_built_again(slovene, tmp_path):
    open_table("sl")
    (records,) = tmp_path.glob("cache/synclean/lemmas/*/records.txt")
    records.unlink()
    records.write_bytes(b"\n")
    assert open_table("sl")["hiše"] == slovene["hiše"]


def test_words_are_lemmatised_without_a_cache(slovene, tmp_path):
    (tmp_path / "cache").write_text("A file stands where the folder would be.")
    assert open_table("sl")["hiše"] == slovene["hiše"]


def test_the_leases_of_killed_workers_do_not_pile_up(tmp_path):
    table = open_table("sl")
    (own,) = tmp_path.glob("cache/synclean/lemmas/*.open")
    stale = own.with_name(own.name.partition(".")[0] + ".0123456789abcdef.open")
    stale.touch()
    assert open_table("sl")["hiše"] == table["hiše"]
    assert own.exists() and not stale.exists()
