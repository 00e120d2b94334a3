"""The keyword's vector in its line, from a transformer. Needs the `neural` extra, and imports it on first use."""

import threading
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from synclean.concordance.model import Line
from synclean.errors import InputError
from synclean.grouping.combined.adapter import Adapter, adapter_for
from synclean.numeric.arrays import Floats
from synclean.running.progress import Progress, no_progress
from synclean.text.languages import shared_code, written_without_spaces

ENGLISH_MODEL = "sentence-transformers/all-mpnet-base-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
_MODEL_OF_LANGUAGE = {"en": ENGLISH_MODEL, "zh": "google-bert/bert-base-chinese"}

REACH = 64  # subword tokens on each side of the keyword
_LONGEST_KEYWORD = 16
_TOKENS_PER_BATCH = 1_024
_LINES_PER_PASS = 4_096


class Encodings(NamedTuple):
    keywords: Floats  # each line's keyword
    contexts: Floats  # the mean of each line's other tokens


class Window(NamedTuple):
    ids: list[int]
    keyword: slice
    text: slice  # without the model's own tokens at the ends


def is_installed() -> bool:
    return all(map(find_spec, ("torch", "transformers")))


def default_model(lang: str) -> str:
    return _MODEL_OF_LANGUAGE.get(shared_code(lang), MULTILINGUAL_MODEL)


class Encoder:
    """`name` is a hub name or a folder. Safe to share between threads."""

    def __init__(self, name: str, adapted: bool = True) -> None:
        if not is_installed():
            raise InputError(f"the model {name} needs the neural extra: pip install '.[neural]'", "model")
        self.name = name
        self._lock = threading.Lock()
        self._tokeniser, model = _load(name)
        self.adapter: Adapter | None = adapter_for(model) if adapted else None
        if self.adapter:
            self.adapter.merge_into(model)
        self.model = _on_best_device(model)
        self.width: int = model.config.hidden_size

    def encode(self, lines: Sequence[Line], lang: str, progress: Progress = no_progress) -> Encodings:
        import torch

        result = Encodings(*np.zeros((2, len(lines), self.width), np.float16))
        done = 0
        for first in range(0, len(lines), _LINES_PER_PASS):
            windows = self.windows(lines[first : first + _LINES_PER_PASS], lang)
            for batch in batches_by_length(windows):
                with torch.inference_mode():
                    vectors = self.vectors([windows[at] for at in batch]).cpu().numpy()
                places = first + np.array(batch)
                result.keywords[places], result.contexts[places] = vectors
                progress("Encoding", done := done + len(batch), len(lines))
        return result

    def windows(self, lines: Sequence[Line], lang: str) -> list[Window]:
        space, width = ("" if written_without_spaces(lang) else " "), 8 * REACH
        lefts = [line.left[-width:] + space if line.left else "" for line in lines]
        texts = [left + line.keyword + space + line.right[:width] for left, line in zip(lefts, lines, strict=True)]
        texts = [text.encode(errors="replace").decode() for text in texts]  # the tokeniser refuses a lone surrogate
        with self._lock:
            tokenised = self._tokeniser(texts, return_attention_mask=False, verbose=False).encodings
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
        import torch

        shape = len(windows), max(len(window.ids) for window in windows)
        ids, attended = np.full(shape, self._tokeniser.pad_token_id or 0), np.zeros(shape, np.int64)
        shares = np.zeros((shape[0], 2, shape[1]), np.float32)
        for row, (tokens, keyword, text) in enumerate(windows):
            ids[row, : len(tokens)], attended[row, : len(tokens)] = tokens, 1
            shares[row, 1, text] = 1
            shares[row, :, keyword] = [[1], [0]]
        shares /= np.maximum(shares.sum(axis=2, keepdims=True), 1)
        device = self.model.device
        ids_there, attended_there, shares_there = (torch.from_numpy(a).to(device) for a in (ids, attended, shares))
        output = self.model(input_ids=ids_there, attention_mask=attended_there, output_hidden_states=True)
        states = sum(torch.nn.functional.normalize(layer.float(), dim=2) for layer in output.hidden_states[-2:])
        return (shares_there @ states / 2).transpose(0, 1)


def batches_by_length(windows: Sequence[Window]) -> Iterator[list[int]]:
    """Lines of one length go together, so that almost nothing is spent on padding."""
    waiting = sorted(range(len(windows)), key=lambda at: len(windows[at].ids))
    while waiting:
        size = max(1, _TOKENS_PER_BATCH // len(windows[waiting[-1]].ids))
        yield waiting[-size:]
        del waiting[-size:]


def _load(name: str) -> tuple[Any, Any]:
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        try:
            tokeniser, model = _from_pretrained(name, local_files_only=True)  # without a network, no long wait
        except Exception:
            if Path(name).is_dir():
                raise
            tokeniser, model = _from_pretrained(name)
    except Exception as error:  # the hub, the HTTP client and the file formats each have their own
        reason = (str(error).strip().splitlines() or [type(error).__name__])[0][:200]
        raise InputError(
            f"the model {name} cannot be loaded ({reason}); name a hub model or a folder, or use --model none", "model"
        ) from error
    if not tokeniser.is_fast or model.config.is_encoder_decoder or len(tokeniser) < 10:
        raise InputError(f"the model {name} is no text encoder with a fast tokeniser, such as BERT", "model")
    return tokeniser, _without_last_layer(model)


def _on_best_device(model: Any) -> Any:
    import torch

    if torch.cuda.is_available():
        return model.to("cuda").eval()
    # bfloat16 is three times as fast as float32 where the CPU has it, and many times slower where it has not.
    has_bfloat16 = getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
    return model.to(torch.bfloat16 if has_bfloat16 else torch.float32).eval()


def _from_pretrained(name: str, **options: Any) -> tuple[Any, Any]:
    import torch
    from transformers import AutoModel, AutoTokenizer

    model = AutoModel.from_pretrained(name, use_safetensors=True, trust_remote_code=False, **options)
    return AutoTokenizer.from_pretrained(name, trust_remote_code=False, **options), model.to(torch.float32)


def _without_last_layer(model: Any) -> Any:
    """It serves the training task, and tells senses apart worse than the two below it."""
    import torch

    depth = model.config.num_hidden_layers
    for module in model.modules():
        if isinstance(module, torch.nn.ModuleList) and len(module) == depth > 2:
            del module[-1]
            model.config.num_hidden_layers -= 1
            break
    return model
