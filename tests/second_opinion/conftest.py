import os

import pytest

import synclean
from combined_samples import lmf, tab
from opinion_samples import DICTIONARY, LITERALS, SOURCE, WORDNET

pytest.importorskip("openai")


@pytest.fixture(autouse=True)
def no_answers_yet(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    for name in [name for name in os.environ if name.startswith("SYNCLEAN_LLM")]:
        monkeypatch.delenv(name)


@pytest.fixture
def check():
    """Check the made-up wordnet, with the model on this server or without one."""

    def checked(server=None, wordnet=WORDNET, **options):
        model = {"llm": server.url, "llm_model": "mock"} if server else {}
        return synclean.check(wordnet, **{"source": SOURCE, "references": [DICTIONARY], **model, **options})

    return checked


@pytest.fixture
def files(write):
    """The same as files: the wordnet, and the options that name its evidence."""
    source = write("en.xml", lmf({each.id: (each.gloss, [(each.literals[0], 1, 1)]) for each in SOURCE.synsets}))
    dictionary = write("dictionary.tab", tab("fin", {each.id: each.literals for each in DICTIONARY.synsets}))
    wordnet = write("fi.tab", tab("fin", {synset: [literal] for synset, literal in LITERALS.items()}))
    return wordnet, ("--source", source, "--reference", dictionary)
