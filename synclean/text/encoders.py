"""Loading a transformer safely, and making it fast on the hardware at hand. For both jobs.

Needs the `neural` extra, and imports it on first use.
"""

import threading
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from synclean.errors import InputError
from synclean.numeric.arrays import Floats, unit_rows

# Weights were fitted to these very versions of the default models.
REVISIONS = {
    "sentence-transformers/all-mpnet-base-v2": "e8c3b32edf5434bc2275fc9bab85f82640a19130",
    "sentence-transformers/paraphrase-multilingual-mpnet-base-v2": "4328cf26390c98c5e3c738b4460a05b95f4911f5",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "sentence-transformers/LaBSE": "836121a0533e5664b21c7aacc5d22951f2b8b25b",
    "google-bert/bert-base-chinese": "8f23c25b06e129b6c986331a13d8d025a92cf0ea",
}

_WEIGHTS = "model*.safetensors"
_FILES = [_WEIGHTS, "*.json", "vocab.txt", "merges.txt", "*.model"]
_TOKENS_PER_BATCH = 1_024


class Model(NamedTuple):
    """A model of the `transformers` library, with its tokeniser."""

    tokeniser: Any
    network: Any


def is_installed() -> bool:
    return all(map(find_spec, ("torch", "transformers")))


def load_model(name: str) -> Model:
    """Load an encoder in float32 on the CPU, downloading it if need be. Pass its network to `made_fast` next.

    Args:
        name: A hub name or a folder. Only safetensors weights are read, and no code of the model's is run.

    Raises:
        InputError: If the extra is missing, the model cannot be had, or it is no encoder with a fast tokeniser.
    """
    if not is_installed():
        raise InputError(f"the model {name} needs the neural extra: pip install '.[neural]'", "model")
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        model = _read(Path(name)) if Path(name).is_dir() else _from_hub(name)
    except Exception as error:  # the hub, the HTTP client and the file formats each have their own
        reason = (str(error).strip().splitlines() or [type(error).__name__])[0][:200]
        raise InputError(
            f"the model {name} cannot be loaded ({reason}); name a hub model or a folder, or use --model none", "model"
        ) from error
    if not model.tokeniser.is_fast or model.network.config.is_encoder_decoder or len(model.tokeniser) < 10:
        raise InputError(f"the model {name} is no text encoder with a fast tokeniser, such as BERT", "model")
    return model


def _from_hub(name: str) -> Model:
    """Given a hub name without safetensors, transformers would ask the hub to convert it. So it only sees folders."""
    from huggingface_hub import snapshot_download

    options: dict[str, Any] = {"revision": REVISIONS.get(name), "allow_patterns": _FILES}
    try:
        return _read(Path(snapshot_download(name, local_files_only=True, **options)))  # offline, no long wait
    except Exception:
        return _read(Path(snapshot_download(name, **options)))


def _read(folder: Path) -> Model:
    if not any(folder.glob(_WEIGHTS)):
        raise FileNotFoundError("it has no safetensors weights")
    from transformers import AutoModel, AutoTokenizer

    options = {"local_files_only": True, "trust_remote_code": False}
    network = AutoModel.from_pretrained(folder, use_safetensors=True, **options)
    return Model(AutoTokenizer.from_pretrained(folder, **options), network.float().eval())


def made_fast(network: Any) -> Any:
    """The network on the best device and in the quickest precision there, for inference only."""
    import torch

    from synclean.text import eight_bit

    if torch.cuda.is_available():
        return network.to("cuda")
    if eight_bit.is_supported():
        eight_bit.quantise(network)
    return network


def batches_by_length(lengths: Sequence[int]) -> Iterator[list[int]]:
    """The places of texts with so many tokens, in batches of one length, so that little is spent on padding."""
    waiting = sorted(range(len(lengths)), key=lengths.__getitem__)
    while waiting:
        size = max(1, _TOKENS_PER_BATCH // lengths[waiting[-1]])
        yield waiting[-size:]
        del waiting[-size:]


def padded(model: Model, texts: Sequence[Sequence[int]]) -> dict[str, Any]:
    """The network's arguments for a batch of tokenised texts."""
    import torch

    shape = len(texts), max(map(len, texts))
    ids, attended = np.full(shape, model.tokeniser.pad_token_id or 0), np.zeros(shape, np.int64)
    for row, tokens in enumerate(texts):
        ids[row, : len(tokens)], attended[row, : len(tokens)] = tokens, 1
    arrays = {"input_ids": ids, "attention_mask": attended}
    return {name: torch.from_numpy(array).to(model.network.device) for name, array in arrays.items()}


class SentenceEncoder:
    """Turns short texts into vectors that are close for texts of like meaning. Safe to share between threads."""

    def __init__(self, name: str) -> None:
        tokeniser, network = load_model(name)
        self._model = Model(tokeniser, made_fast(network))
        self._lock = threading.Lock()

    def encode(self, texts: Sequence[str], most_tokens: int = 40) -> Floats:
        """A unit vector for each text: the mean of its first `most_tokens` tokens in the last layer."""
        import torch

        vectors = np.zeros((len(texts), self._model.network.config.hidden_size), np.float32)
        if not texts:
            return vectors
        texts = [text.encode(errors="replace").decode() for text in texts]  # the tokeniser refuses a lone surrogate
        with self._lock:
            tokenised = self._model.tokeniser(texts, truncation=True, max_length=most_tokens)["input_ids"]
        for batch in batches_by_length(list(map(len, tokenised))):
            inputs = padded(self._model, [tokenised[at] for at in batch])
            with torch.inference_mode():
                states = self._model.network(**inputs).last_hidden_state.float()
            vectors[batch] = (states * inputs["attention_mask"][..., None]).sum(dim=1).cpu().numpy()
        return unit_rows(vectors)
