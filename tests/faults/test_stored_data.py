"""Indexes and caches that are stale, damaged, or from another version."""

import json
import os
import shutil

import pytest

import synclean
from support import PLANTED, ROOT
from synclean.corpus import store


@pytest.fixture
def index(example_index, tmp_path):
    return shutil.copytree(example_index, tmp_path / "index")


def flip_last_byte(file):
    data = file.read_bytes()
    file.write_bytes(data[:-1] + bytes([data[-1] ^ 1]))


DAMAGE = {
    "truncated": lambda file: file.write_bytes(file.read_bytes()[:-4]),
    "emptied": lambda file: file.write_bytes(b""),
    "changed": flip_last_byte,
    "missing": lambda file: file.unlink(),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_to_any_file_is_noticed_and_a_rebuild_mends_it(damage, index, write):
    for file in [*index.glob("*.npy"), index / store.MANIFEST]:
        whole = file.read_bytes()
        DAMAGE[damage](file)
        with pytest.raises(synclean.InputError, match="damaged"):
            synclean.open_corpus(index)
        file.write_bytes(whole)
    DAMAGE[damage](next(index.glob("tokens-*")))
    synclean.build_index(ROOT / "examples/corpus.txt", index, "fr")
    assert synclean.open_corpus(index).find("ressort").count == 11


def test_a_large_file_is_verified_once_it_is_newer_than_the_manifest(index, monkeypatch):
    monkeypatch.setattr(store, "_ALWAYS_VERIFIED_BYTES", 0)
    os.utime(index / store.MANIFEST, (1, 1))
    flip_last_byte(next(index.glob("postings-*")))
    with pytest.raises(synclean.InputError, match="damaged"):
        synclean.open_corpus(index)


@pytest.mark.parametrize(("change", "message"), [({"version": 99}, "newer synclean"), ({"lang": "de"}, "damaged")])
def test_a_changed_manifest(change, message, index):
    manifest = index / store.MANIFEST
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | change))
    with pytest.raises(synclean.InputError, match=message):
        synclean.open_corpus(index)


def test_a_corpus_is_indexed_again_when_it_changes_even_with_its_size_and_date_kept(write):
    file = write("texts/a.txt", "Un chat dort.")
    first = synclean.open_corpus(file.parent, "fr")
    built = (first.folder / store.MANIFEST).stat().st_mtime_ns
    assert (synclean.open_corpus(file.parent, "fr").folder / store.MANIFEST).stat().st_mtime_ns == built
    status = file.stat()
    file.write_text("Un loup dort.")
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert synclean.open_corpus(file.parent, "fr").find("loup").count == 1
    write("texts/b.txt", "Un loup court.")
    assert synclean.open_corpus(file.parent, "fr").find("loup").count == 2
    assert first.concordance("chat")[0].right == " dort."


def test_a_damaged_cache_entry_is_rebuilt(write):
    file = write("a.txt", "Un chat dort.")
    flip_last_byte(next(synclean.open_corpus(file, "fr").folder.glob("postings-*")))
    assert synclean.open_corpus(file, "fr").concordance("chat")[0].left == "Un "


@pytest.mark.parametrize("version", range(1, store.FORMAT_VERSION + 1))
def test_an_index_of_every_released_format_opens(version):
    corpus = synclean.open_corpus(ROOT / f"tests/fixtures/index-v{version}")
    assert (corpus.lang, corpus.word_count, corpus.sentence_count, corpus.tagged) == ("fr", 8, 2, True)
    assert [line.keyword for line in corpus.concordance("cheval", "n")] == ["chevaux", "cheval"]
    assert corpus.concordance("manger du foin")[0].left == "Les chevaux "
    assert sorted(corpus.find("cheval").draw_sentences(5).tolist()) == [0, 1]
    assert corpus.lemma_sentences[corpus.keys.number_of("cheval")] == 2


def test_weights_of_every_released_format_open(example_index):
    result = synclean.check(ROOT / "examples/wordnet.tab", example_index, weights=ROOT / "tests/fixtures/weights-1.npz")
    assert {row.literal for row in result.rows() if row.verdict == "suspect"} == PLANTED
