"""The encoder in a check. A small model stands in for the default one, whose download would take too long here."""

import pytest

import synclean
from combined_samples import french
from synclean.checking.combined import encoder_use
from synclean.numeric import sharing
from synclean.text import text_vectors

pytest.importorskip("transformers")

SMALL = "sentence-transformers/all-MiniLM-L6-v2"


@pytest.fixture(autouse=True)
def wanted(monkeypatch, tmp_path):
    monkeypatch.delenv(encoder_use.VARIABLE)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(encoder_use, "MODEL", SMALL)


def test_the_encoder_is_used_named_and_cached(files, monkeypatch):
    plain = synclean.check(french(), **files.keywords, encoder=False)
    first = synclean.check(french(), **files.keywords)
    assert first.evidence == [*plain.evidence, "encoder (all-MiniLM-L6-v2)"]
    assert [row.score for row in first.rows()] != [row.score for row in plain.rows()]
    monkeypatch.setattr(text_vectors, "SentenceEncoder", None)  # The second run must not need the model.
    assert synclean.check(french(), **files.keywords).rows() == first.rows()


def test_stored_vectors_are_the_models():
    texts = ["river bank", "shore", "money"]
    stored, exact = text_vectors.TextVectors(SMALL).of(texts), text_vectors.SentenceEncoder(SMALL).encode(texts)
    assert ((stored * exact).sum(axis=1) > 0.999).all()


def test_a_server_reads_the_cached_vectors_and_keeps_new_ones_apart(monkeypatch, tmp_path):
    known = text_vectors.TextVectors(SMALL).of(["shore"])
    (cached,) = tmp_path.glob("cache/synclean/text-vectors/*/growing/*.sqlite")
    before = cached.read_bytes()
    monkeypatch.setattr(sharing, "_folder", tmp_path)
    new = text_vectors.TextVectors(SMALL).of(["secret"])
    monkeypatch.setattr(text_vectors, "SentenceEncoder", None)  # Another worker needs no model for either.
    assert text_vectors.TextVectors(SMALL).of(["shore", "secret"]).tolist() == [*known.tolist(), *new.tolist()]
    assert cached.read_bytes() == before


def test_a_check_goes_on_where_the_encoder_cannot_be_had(files, monkeypatch, tmp_path):
    monkeypatch.setattr(encoder_use, "MODEL", str(tmp_path))
    result = synclean.check(french(), **files.keywords)
    assert result.rows() == synclean.check(french(), **files.keywords, encoder=False).rows()
    assert any("The encoder is not used" in remark for remark in result.remarks)
