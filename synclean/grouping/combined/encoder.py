"""The keyword's vector in its line, from a transformer. Needs the `neural` extra, and imports it on first use."""

import threading
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from synclean.concordance.model import Line
from synclean.errors import InputError
from synclean.grouping.combined.adapter import Adapter, adapter_for
from synclean.numeric.arrays import Floats
from synclean.running.progress import Progress, no_progress
from synclean.text.encoders import Model, SentenceEncoder, batches_by_length, load_model, made_fast, padded
from synclean.text.languages import shared_code, written_without_spaces

ENGLISH_MODEL = "sentence-transformers/all-mpnet-base-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"

GLOSS_MODEL = "sentence-transformers/all-MiniLM-L6-v2"  # an adapter's meanings start with a vector in its space

REACH = 24  # subword tokens on each side of the keyword
_LONGEST_KEYWORD = 16
_LINES_PER_PASS = 4_096


class Encodings(NamedTuple):
    """What an encoder makes of some lines."""

    keywords: Floats  # each line's keyword
    contexts: Floats  # the mean of each line's other tokens


class Window(NamedTuple):
    """The subword tokens of a line that the encoder reads."""

    ids: list[int]
    keyword: slice
    text: slice  # without the model's own tokens at the ends


def default_model(lang: str) -> str:
    return ENGLISH_MODEL if shared_code(lang) == "en" else MULTILINGUAL_MODEL


class Encoder:
    """Reads lines with a transformer. `name` is a hub name or a folder. Safe to share between threads."""

    def __init__(self, name: str, adapted: bool = True) -> None:
        self.name = name
        self._lock = threading.Lock()
        tokeniser, network = load_model(name)
        drop_last_layer(network)
        self.adapter: Adapter | None = adapter_for(network) if adapted else None
        if self.adapter:
            self.adapter.merge_into(network)
        self.model = Model(tokeniser, made_fast(network))
        # A model that the user names is taken to read the source's glosses as well as the lines.
        self.is_multilingual = name != ENGLISH_MODEL
        self.width: int = network.config.hidden_size

    def encode(self, lines: Sequence[Line], lang: str, progress: Progress = no_progress) -> Encodings:
        import torch

        result = Encodings(*np.zeros((2, len(lines), self.width), np.float16))
        done = 0
        for first in range(0, len(lines), _LINES_PER_PASS):
            windows = self.windows(lines[first : first + _LINES_PER_PASS], lang)
            for batch in batches_by_length([len(window.ids) for window in windows]):
                with torch.inference_mode():
                    vectors = self.vectors([windows[at] for at in batch]).cpu().numpy()
                places = first + np.array(batch)
                result.keywords[places], result.contexts[places] = vectors
                progress("Encoding", done := done + len(batch), len(lines))
        return result

    def gloss_vectors(self, glosses: Sequence[str]) -> Floats | None:
        """Vectors that an adapter's meanings can be compared with, if there is an adapter and the small model loads."""
        with self._lock:
            model = self._gloss_model
        return model.encode(glosses) if model else None

    @cached_property
    def _gloss_model(self) -> SentenceEncoder | None:
        try:
            return SentenceEncoder(GLOSS_MODEL) if self.adapter else None
        except InputError:
            return None

    def windows(self, lines: Sequence[Line], lang: str) -> list[Window]:
        space, width = ("" if written_without_spaces(lang) else " "), 12 * REACH
        lefts = [line.left[-width:] + space if line.left else "" for line in lines]
        texts = [left + line.keyword + space + line.right[:width] for left, line in zip(lefts, lines, strict=True)]
        texts = [text.encode(errors="replace").decode() for text in texts]  # the tokeniser refuses a lone surrogate
        with self._lock:
            tokenised = self.model.tokeniser(texts, return_attention_mask=False, verbose=False).encodings
        windows = []
        for left, line, tokens in zip(lefts, lines, tokenised, strict=True):
            ids, offsets = tokens.ids, tokens.offsets
            text = [at for at, sequence in enumerate(tokens.sequence_ids) if sequence is not None] or [0]
            start, end = len(left), len(left) + len(line.keyword)
            hit = [at for at in text if offsets[at][0] < end and offsets[at][1] > start][:_LONGEST_KEYWORD] or text[:1]
            first, last = max(text[0], hit[0] - REACH), min(text[-1], hit[-1] + REACH)
            shift = first - text[0]
            kept = ids[: text[0]] + ids[first : last + 1] + ids[text[-1] + 1 :]
            windows.append(Window(kept, slice(hit[0] - shift, hit[-1] + 1 - shift), slice(text[0], last + 1 - shift)))
        return windows

    def vectors(self, windows: Sequence[Window]) -> Any:
        """A tensor of the keywords' vectors and the contexts'."""
        states = token_vectors(self.model, [window.ids for window in windows])
        shares = np.zeros((len(windows), 2, states.shape[1]), np.float32)
        for row, (_, keyword, text) in enumerate(windows):
            shares[row, 1, text] = 1
            shares[row, :, keyword] = [[1], [0]]
        shares /= np.maximum(shares.sum(axis=2, keepdims=True), 1)
        return (states.new_tensor(shares) @ states).transpose(0, 1)


def token_vectors(model: Model, texts: Sequence[Sequence[int]]) -> Any:
    """A tensor with a vector for each token of each text: the mean of the top two layers."""
    from torch.nn.functional import normalize

    layers = model.network(**padded(model, texts), output_hidden_states=True).hidden_states[-2:]
    return sum(normalize(layer.float(), dim=2) for layer in layers) / 2


def drop_last_layer(network: Any) -> None:
    """It serves the training task, and tells senses apart worse than the two below it."""
    import torch

    depth = network.config.num_hidden_layers
    for module in network.modules():
        if isinstance(module, torch.nn.ModuleList) and len(module) == depth > 2:
            del module[-1]
            network.config.num_hidden_layers -= 1
            break
