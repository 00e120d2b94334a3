from itertools import chain

import numpy as np
import pytest

import synclean
from group_samples import WORDNET, WORDS_OF_SENSE, bank_lines
from support import EXAMPLES
from synclean import InputError, Line
from synclean.grouping.combined import adapter, encoder
from synclean.text.encoders import load_model

torch = pytest.importorskip("torch", reason="the neural extra is not installed")
transformers = pytest.importorskip("transformers", reason="the neural extra is not installed")


@pytest.fixture(scope="module")
def tiny_model(tmp_path_factory):
    """A real BERT with random weights, in a folder."""
    folder = tmp_path_factory.mktemp("model")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "bank", "##s", *chain(*WORDS_OF_SENSE.values())]
    (folder / "vocab.txt").write_text("\n".join(words))
    torch.manual_seed(0)
    config = transformers.BertConfig(
        vocab_size=len(words), hidden_size=32, num_hidden_layers=4, num_attention_heads=2, intermediate_size=64,
        initializer_range=0.2,
    )  # fmt: skip
    transformers.BertModel(config).save_pretrained(folder)
    transformers.AutoTokenizer.from_pretrained(folder).save_pretrained(folder)
    return str(folder)


def test_batches_equal_one_line_at_a_time(tiny_model):
    lines = [line._replace(left=line.left[3 * at :].strip()) for at, line in enumerate(bank_lines(money=12, river=12))]
    found = encoder.Encoder(tiny_model).encode(lines, "en").keywords
    tokeniser = transformers.AutoTokenizer.from_pretrained(tiny_model)
    model = transformers.AutoModel.from_pretrained(tiny_model)
    for line, vector in zip(lines, found, strict=True):
        start = 1 + len(tokeniser.tokenize(line.left))
        layers = model(**tokeniser(" ".join(line[:3]), return_tensors="pt"), output_hidden_states=True).hidden_states
        keyword = torch.cat(layers[-3:-1])[:, start : start + len(tokeniser.tokenize(line.keyword))]
        expected = torch.nn.functional.normalize(keyword, dim=2).mean(dim=(0, 1)).detach().numpy()
        assert np.abs(vector - expected).max() < 0.02


def test_an_adapter_changes_the_model_it_was_fitted_for_and_no_other(tiny_model, tmp_path, monkeypatch):
    lines, layer = bank_lines(money=3, river=3), "encoder.layer.2.intermediate.dense"
    plain, network = encoder.Encoder(tiny_model), load_model(tiny_model).network
    encoder.drop_last_layer(network)
    up, down, head = (np.random.default_rng(0).normal(0, 0.5, shape) for shape in ((64, 2), (2, 32), (32, 5)))
    monkeypatch.setattr(adapter, "ADAPTERS", tmp_path)
    signature, file = adapter.signature_of(network), tmp_path / "tiny.npz"
    adapter.Adapter("tiny", signature + 0.01, {layer: (up, down)}, np.zeros(32), head).save(file)
    assert encoder.Encoder(tiny_model).adapter is None

    adapter.Adapter("tiny", signature, {layer: (up, down)}, np.zeros(32), head).save(file)
    found, before = (each.encode(lines, "en").keywords for each in (encoder.Encoder(tiny_model), plain))
    plain.model.network.get_submodule(layer).register_forward_hook(lambda _, x, y: y + x[0] @ y.new_tensor(up @ down).T)
    assert np.abs(found - plain.encode(lines, "en").keywords).max() < 0.03 < np.abs(found - before).max()
    assert (
        synclean.Grouper(tiny_model).group(lines, synclean.GroupSettings(), lang="en").evidence[-1].endswith("adapter")
    )


def test_long_and_empty_lines(tiny_model):
    long = "river " * 5_000
    lines = [
        Line(long, "bank", long),
        Line("", "bank", ""),
        Line("\ud800", "\u200b", ""),
        Line("", "bank " * 190, "mud"),
    ]
    result = synclean.group(lines, lang="en", model=tiny_model, one_word=True)
    assert len(result.rows()) == 4 and tiny_model in result.evidence[-1]
    assert np.isfinite(encoder.Encoder(tiny_model).encode(lines, "en").keywords).all()


def test_a_model_that_cannot_be_had(tmp_path, monkeypatch):
    with pytest.raises(InputError, match=r"cannot be loaded.*--model none"):
        synclean.group(bank_lines(money=3), lang="en", model=tmp_path)
    monkeypatch.setattr(encoder, "default_model", lambda lang: str(tmp_path))
    result = synclean.Grouper().group(bank_lines(money=3), synclean.GroupSettings(), lang="en")
    assert result.evidence == ["the lines"] and "without an encoder" in result.remarks[0]


def test_the_default_model_groups_the_example(write):
    lines = synclean.load_concordance(EXAMPLES / "concordance.txt")  # money and river take turns
    result = synclean.group(lines, lang="en")
    if "without an encoder" in " ".join(result.remarks):
        pytest.skip("the default model cannot be downloaded")
    assert encoder.Encoder(encoder.ENGLISH_MODEL).adapter, "the model on the hub has changed"
    assert [row.group for row in result.rows()] == [1, 2] * 6 + [1]
    assert len(synclean.group(lines[::2], lang="en").words[0].groups) == 1

    rows = [row for row in WORDNET.splitlines(keepends=True) if "00000002" not in row]
    word = synclean.group(lines, wordnet=write("wn.tab", "".join(rows))).words[0]
    assert [(group.synset, group.missing_sense) for group in word.groups] == [("00000001-n", False), ("", True)]
    assert [synset.id for synset in word.unused_synsets] == ["00000003-n"]


def test_a_fitted_adapter_tells_its_lessons_senses_apart(tiny_model, tmp_path, monkeypatch):
    from training.group.adapter import fit
    from training.group.lessons import Lesson, Target

    lines, synsets = bank_lines(money=600, river=600), torch.eye(2)
    course = [
        Lesson(f"bank {line.right}", [Target(0, 4, int(line.id.startswith("river")), frozenset((0, 1)))])
        for line in lines * 4
    ]
    monkeypatch.setattr(adapter, "ADAPTERS", tmp_path)
    monkeypatch.setattr("training.group.adapter.WARM_UP", 1)
    monkeypatch.setattr("training.group.adapter.RATE", 0.01)
    fit(tiny_model, course, synsets).save(tmp_path / "tiny.npz")
    model, unseen = encoder.Encoder(tiny_model), bank_lines(seed=1, money=20, river=20)
    keywords = model.encode([Line("", "bank", line.right) for line in unseen], "en").keywords
    assert (model.adapter.meanings(keywords).argmax(axis=1) == np.repeat([0, 1], 20)).mean() > 0.9
