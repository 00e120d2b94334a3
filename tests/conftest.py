import os

import hypothesis
import platformdirs
import pytest

import synclean
from support import EXAMPLES, SHARED, serving

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_user_folders(tmp_path_factory):
    """Keep the tests out of the user's cache, NLTK data and `wn` database. Downloaded models stay put."""
    os.environ.setdefault("HF_HOME", str(platformdirs.user_cache_path("huggingface")))
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))
    os.environ["WN_DATA_DIR"] = str(tmp_path_factory.mktemp("wn"))
    os.environ["NLTK_DATA"] = str(tmp_path_factory.mktemp("nltk_data"))
    os.environ["SYNCLEAN_NLTK_DATA_ONLY"] = "1"
    os.environ["SYNCLEAN_CHECK_MODEL"] = "none"  # The tests of the encoder ask for it.
    os.environ.pop("SYNCLEAN_TOKEN", None)


@pytest.fixture(scope="session")
def shared_data():
    if not (SHARED / "data").is_dir():
        pytest.skip("the evaluation data is not in ../shared/data")
    return SHARED / "data"


@pytest.fixture(scope="session")
def slovene_index(shared_data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("slovene") / "sl.index"
    synclean.build_index(shared_data / "corpora/sl-novels.txt.xz", folder, "sl")
    return folder


@pytest.fixture(scope="session")
def example_index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example") / "fr.index"
    synclean.build_index(EXAMPLES / "corpus.txt", folder, "fr")
    return folder


@pytest.fixture(scope="session")
def example_server(example_index):
    """The address of `synclean serve` with the example's corpus and wordnet, both named `fr`."""
    with serving("--corpus", f"fr={example_index}", "--wordnet", f"fr={EXAMPLES / 'wordnet.tab'}") as server:
        yield server.address


@pytest.fixture
def write(tmp_path):
    """Write text or bytes to a file of this name, and return its path."""

    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file
