"""Addresses and tokens, as the server and the client both read them."""

import ipaddress
import os
import re
from pathlib import Path

from synclean.errors import InputError
from synclean.io.decoding import read_text

TOKEN_VARIABLE = "SYNCLEAN_TOKEN"


def split_address(address: str) -> tuple[str, int]:
    parts = re.fullmatch(r"([\w.-]+|\[[0-9a-fA-F:.]+\]):([0-9]{1,5})", address.strip())
    if not parts or int(parts[2]) > 65535 or parts[1].lower() in ("unix", "unix-abstract"):
        raise InputError(f"{address!r} is no address; give HOST:PORT, as in 127.0.0.1:50051")
    return parts[1], int(parts[2])


def is_loopback(address: str) -> bool:
    """No name but `localhost` counts, since what a name resolves to may change."""
    host = split_address(address)[0]
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def read_token(file: Path | None, variable: str = TOKEN_VARIABLE) -> str:
    """The bearer token in a file, else in the environment, else none."""
    token = (read_text(file) if file else os.environ.get(variable, "")).strip()
    if not re.fullmatch(r"[!-~]*", token):
        raise InputError(f"{file or variable}: a token is one line of ASCII characters, without spaces")
    return token
