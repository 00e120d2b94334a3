"""Finding the wordnets in NLTK's data and in the `wn` database."""

import os
import subprocess
import sys

import pytest

from nltk_samples import REFERENCES, install
from synclean import InputError
from synclean.knowledge.installed import installed_references, installed_source
from wordnet_samples import SAMPLES


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("NLTK_DATA", str(tmp_path))
    return tmp_path


def python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=os.environ | environment, check=True, stdout=subprocess.PIPE, text=True).stdout


def test_nothing_installed():
    assert (installed_source(), installed_references()) == (None, [])


@pytest.mark.parametrize("zipped", [True, False])
def test_the_source_has_all_that_wn_lmf_has(data, zipped):
    install(data, zipped)
    source = installed_source().read()
    bank = source.get("09213565-n")
    assert (source.lang, len(source.synsets), bank.lexfile) == ("en", 5, "noun.object")
    assert (bank.literals, bank.senses) == (["bank", "River bank"], [(1, 25), (3, 1)])
    assert (bank.gloss, bank.examples) == ("sloping land; by water", ["on the bank", "down; the bank"])
    assert bank.relations == [("hypernym", "09437454-n"), ("derivation", "01587705-v")]
    assert source.get("00014358-a").literals == ["galore"]


@pytest.mark.parametrize("ways", [[True], [False], [False, True]])
def test_each_useful_reference_counts_once(data, ways):
    for zipped in ways:
        install(data, zipped)
    references = installed_references()
    assert [each.name for each in references] == REFERENCES
    assert [each.collection for each in references] == ["OMW 1.4"] * 3 + ["Wiktionary"]
    wordnets = [each.read() for each in references]
    assert [each.get("09213565-n").literals[0] for each in wordnets] == ["rive", "riva", "sponda", "Ufer"]
    assert (wordnets[-1].name, wordnets[-1].lang) == ("Wiktionary", "de")


def test_an_edit_changes_only_that_fingerprint(data):
    install(data, zipped=False)
    before = installed_references()
    with (data / "corpora/omw-1.4/fra/wn-data-fra.tab").open("a") as file:
        file.write("09213565-n\tfra:lemma\tberge\n")
    assert [each.name for each in installed_references() if each not in before] == ["omw-fr"]


def test_a_damaged_zip_gives_way_to_its_folder_or_is_reported(data):
    install(data, zipped=True)
    (data / "corpora/omw-1.4.zip").write_bytes(b"PK\x03\x04 and no more")
    damaged, sound = installed_references()
    assert sound.read().lang == "de"
    with pytest.raises(InputError, match=r"omw-1\.4\.zip: cannot be opened"):
        damaged.read()
    install(data, zipped=False)
    (data / "corpora/omw-1.4.zip").write_bytes(b"")
    assert [each.name for each in installed_references()] == REFERENCES


def test_a_half_unpacked_source_is_not_taken_for_a_whole_one(data):
    install(data, zipped=False)
    nouns = data / "corpora/wordnet/data.noun"
    nouns.write_text("".join(nouns.read_text().splitlines(keepends=True)[:-1]))
    with pytest.raises(InputError, match="incomplete"):
        installed_source().read()
    nouns.unlink()
    assert installed_source() is None


def test_the_search_path_is_nltks_own_without_importing_it():
    code = """
import sys
from synclean.knowledge import installed, nltk_data
ours = list(map(str, nltk_data.search_path()))
assert "nltk" not in sys.modules
import nltk
print(ours == nltk.data.path)"""
    assert python(code, SYNCLEAN_NLTK_DATA_ONLY="") == "True\n"


def test_lexicons_of_wn_count_unless_nltk_has_them_too(data, write):
    install(data, zipped=True)
    sample = (SAMPLES / "lmf.xml").read_text()
    files = [str(write(f"{name}.xml", sample.replace('id="petit"', f'id="{name}"'))) for name in ("omw-fr", "petit")]
    code = f"""
import wn
from synclean.knowledge.installed import installed_references
for file in {files}:
    wn.add(file, progress_handler=None)
print(*(f"{{each.name}}={{each.read().name}}" for each in installed_references()))"""
    expected = "omw-fr=WOLF omw-it=MultiWordNet omw-iwn=ItalWordnet petit=Petit wiktionary-deu=Wiktionary\n"
    assert python(code, WN_DATA_DIR=str(data / "wn")) == expected


def test_a_damaged_wn_database_hides_nothing_else(data, write):
    install(data, zipped=True)
    write("wn/wn.db", "no database")
    code = "from synclean.knowledge.installed import *; print(len(installed_references()))"
    assert python(code, WN_DATA_DIR=str(data / "wn")) == f"{len(REFERENCES)}\n"
