"""Which lexicons of the user's `wn` database serve by default, and what a lexicon keeps of another's synsets."""

import json
import os
import subprocess
import sys

import pytest

from synclean.wordnet import database

HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">"""
ADD = "import json, sys, wn\nfor path in json.loads(sys.argv[1]): wn.add(path, progress_handler=None)"


def lexicon(specifier, lang, body, tag="Lexicon"):
    name, version = specifier.split(":")
    about = f'id="{name}" version="{version}" label="{name.title()}" language="{lang}" email="a@example.org" license=""'
    return f"{HEAD}<{tag} {about}>{body}</{tag}></LexicalResource>"


def entry(word, synset):
    lemma = f'<Lemma writtenForm="{word}" partOfSpeech="n"/>'
    return f'<LexicalEntry id="{word}">{lemma}<Sense id="{word}-1" synset="{synset}"/></LexicalEntry>'


def synsets(name, count, pos="n"):
    return "".join(
        f'<Synset id="{name}-{number}" ili="i{85041 + number}" partOfSpeech="{pos}" lexfile="noun.object">'
        f"<Definition>gloss {number}</Definition></Synset>"
        for number in range(count)
    )


@pytest.fixture(scope="module")
def database_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wn")
    extends = '<Extends id="base" version="1"/>'
    shared = '<ExternalSynset id="base-0"/>'
    lexicons = [
        lexicon("base:1", "en", entry("bank", "base-0") + synsets("base", 3)),
        lexicon("slang:1", "en", extends + entry("brae", "slang-0") + synsets("slang", 4), "LexiconExtension"),
        lexicon("terms:1", "en", entry("levee", "terms-0") + synsets("terms", 1)),
        lexicon("german:1", "de", extends + entry("Ufer", "base-0") + shared, "LexiconExtension"),
        lexicon("turkish:1", "tr", entry("eyvah", "turkish-0") + synsets("turkish", 1)),
        lexicon("turkish:2", "tr", entry("eyvah", "turkish-0") + synsets("turkish", 1, pos="q")),
    ]
    paths = [folder / f"{number}.xml" for number in range(len(lexicons))]
    for path, text in zip(paths, lexicons, strict=True):
        path.write_text(text, "utf-8")
    command = [sys.executable, "-c", ADD, json.dumps(list(map(str, paths)))]
    subprocess.run(command, env=os.environ | {"WN_DATA_DIR": str(folder)}, check=True)
    return folder / "wn.db"


@pytest.fixture
def installed(database_file, monkeypatch):
    monkeypatch.setattr(database, "_database_path", lambda: database_file)


def test_the_default_source_is_no_extension_or_supplement(installed):
    assert database.english_lexicon() == "base:1"


def test_the_default_references_are_the_latest_whole_lexicons_in_other_languages(installed):
    assert database.lexicons() == [("turkish:2", "tr", "Turkish")]


def test_a_shared_synset_keeps_its_description(installed):
    (synset,) = database.read_lexicon("german:1").synsets
    assert (synset.literals, synset.ili, synset.pos) == (["Ufer"], "i85041", "n")
    assert (synset.gloss, synset.lexfile) == ("gloss 0", "noun.object")


def test_an_unusual_part_of_speech_refuses_no_lexicon(installed):
    (synset,) = database.read_lexicon("turkish:2").synsets
    assert (synset.literals, synset.pos) == (["eyvah"], "")


def test_without_a_database_there_are_no_lexicons(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "_database_path", lambda: tmp_path / "wn.db")
    assert (database.english_lexicon(), database.lexicons()) == (None, [])
