"""Windows neither removes nor replaces a file that is mapped into memory. Elsewhere, these tests impose its rule."""

import gc
import os
import shutil
import sys
from pathlib import Path

import pytest

import synclean
from synclean.corpus import store
from synclean.corpus.vectors import word_vectors

pytestmark = pytest.mark.skipif(sys.platform not in ("linux", "win32"), reason="mapped files cannot be listed here")


@pytest.fixture(autouse=True)
def windows_rule(monkeypatch):
    if sys.platform == "win32":
        return

    def refusing(operation):
        def refuse_mapped(*paths, **options):
            mapped = Path("/proc/self/maps").read_text()
            for path in paths:
                if any(f" {os.path.realpath(path)}{end}" in mapped for end in "\n/"):  # The file, or one inside.
                    raise PermissionError(13, "The file is being used by another process", str(path))
            return operation(*paths, **options)

        return refuse_mapped

    for name in ("unlink", "remove", "rename", "replace"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))
    monkeypatch.setattr(shutil, "_use_fd_functions", False)  # As on Windows, `rmtree` then gives whole paths.
    monkeypatch.setattr(shutil, "_rmtree_impl", shutil._rmtree_unsafe, raising=False)


@pytest.mark.parametrize("text", ["Un chat dort.", "Un loup dort."], ids=["same", "edited"])
def test_an_open_index_can_be_rebuilt(text, write, tmp_path):
    index = tmp_path / "fr.index"
    synclean.build_index(write("a.txt", "Un chat dort."), index, "fr")
    old = synclean.open_corpus(index)
    with pytest.raises(PermissionError):
        next(index.glob("tokens-*")).unlink()

    synclean.build_index(write("a.txt", text), index, "fr")
    assert synclean.open_corpus(index).concordance("dormir")[0].left == text.removesuffix("dort.")
    assert old.concordance("dormir")[0].left == "Un chat "

    # Once nobody has them open, the next build removes the old files.
    del old
    gc.collect()
    synclean.build_index(write("a.txt", text), index, "fr")
    assert len(list(index.glob("*.npy"))) == len(store.read_manifest(index)["arrays"])


def test_an_edited_corpus_can_be_opened_while_its_old_index_is(write):
    animals = ["chat", "loup", "chat", "cheval"]
    opened = [synclean.open_corpus(write("a.txt", f"Un {animal} dort."), "fr") for animal in animals]
    assert [corpus.concordance("dormir")[0].left for corpus in opened] == [f"Un {animal} " for animal in animals]


def test_a_rebuilt_index_gets_new_vectors_while_its_old_ones_are_open(write, tmp_path):
    index, vectors = tmp_path / "fr.index", []
    for text in ("Chat dort. ", "Le petit chat gris dort. "):
        synclean.build_index(write("a.txt", text * 5), index, "fr")
        vectors.append(word_vectors(synclean.open_corpus(index)))
    assert [len(each.matrix) for each in vectors] == [3, 6]  # A row for each lemma, and one for punctuation.
