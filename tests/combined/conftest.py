from types import SimpleNamespace

import pytest

from combined_samples import FRENCH, REFERENCES, lmf, tab


@pytest.fixture
def files(write):
    """The written-out wordnets as files, and the options that name the source and references."""
    source = write("en.xml", lmf())
    for lang, synsets in REFERENCES.items():
        references = write(f"references/{lang}.tab", tab(lang, synsets)).parent
    write("references/LICENSE", "MIT")
    return SimpleNamespace(
        wordnet=write("fr.tab", tab("fra", FRENCH)),
        source=source,
        references=references,
        options=("--source", source, "--reference", references),
        keywords={"source": source, "references": references},
    )
