"""Which language model to ask, and how much."""

import math
import os
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.util import find_spec
from urllib.parse import urlsplit

from synclean.errors import InputError
from synclean.io.addresses import is_loopback, read_token

KEY_VARIABLE = "SYNCLEAN_LLM_KEY"
TIMEOUT_VARIABLE = "SYNCLEAN_LLM_TIMEOUT"
DEFAULT_LIMIT = 2_000

_LOWEST_LIMIT = 20
_DEFAULT_TIMEOUT = 300


@dataclass(frozen=True)
class ModelOptions:
    """A model on a server that speaks OpenAI's chat protocol."""

    url: str
    name: str
    limit: int  # The most pairs that one check asks about, control pairs included.
    timeout: float  # In seconds, for one request.
    key: str = field(repr=False)

    def without_key(self, text: str) -> str:
        """A server's words, which may quote the key. A very short key is a dummy, and would match ordinary words."""
        return text.replace(self.key, "***") if len(self.key) >= 8 else text


def model_options(url: str | None, name: str | None, limit: int | None) -> ModelOptions | None:
    """The checked values of `--llm`, `--llm-model` and `--llm-limit`, with the environment's. None asks no model."""
    if url == "none":
        return None
    if not url:
        if name or limit is not None:
            raise InputError("--llm-model and --llm-limit need --llm, as in --llm http://127.0.0.1:8080/v1")
        return None
    key = read_token(None, KEY_VARIABLE)
    url = _base_url(url, bool(key))
    if not name:
        raise InputError("--llm needs --llm-model, the server's name for the model")
    if limit is not None and not (isinstance(limit, int) and limit >= _LOWEST_LIMIT):
        raise InputError(f"--llm-limit must be at least {_LOWEST_LIMIT}, since control pairs count towards it")
    if not find_spec("openai"):
        raise InputError('--llm needs the llm extra: pip install ".[llm]"')
    return ModelOptions(url, name, limit or DEFAULT_LIMIT, _timeout(), key)


def _base_url(url: str, has_key: bool) -> str:
    """No message repeats the URL, since a mistaken one may hold a secret."""
    try:
        parts = urlsplit(url.strip())
        is_local = is_loopback(parts.netloc if parts.port else f"{parts.netloc}:80")
    except (ValueError, InputError):
        parts, is_local = urlsplit(""), False
    if "@" in url or "?" in url:
        raise InputError(f"--llm takes a URL without a user, password or query; put the key in {KEY_VARIABLE}")
    if parts.scheme not in ("http", "https"):
        raise InputError("--llm takes a URL such as http://127.0.0.1:8080/v1, or none")
    if has_key and parts.scheme == "http" and not is_local:
        raise InputError(f"{KEY_VARIABLE} goes off loopback only over HTTPS; give --llm an https:// URL, or unset it")
    path = parts.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
    return f"{parts.scheme}://{parts.netloc}{path}"


def _timeout() -> float:
    with suppress(ValueError):
        if 0 < (seconds := float(os.environ.get(TIMEOUT_VARIABLE) or _DEFAULT_TIMEOUT)) < math.inf:
            return seconds
    raise InputError(f"{TIMEOUT_VARIABLE} must be a number of seconds, such as {_DEFAULT_TIMEOUT}")
