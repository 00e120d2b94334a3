"""The fitted networks, one for each combination of inputs, and their file."""

import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from synclean.checking.combined.network import Network
from synclean.errors import bad_file
from synclean.io.files import StrPath, write_atomically

SHIPPED = Path(__file__).with_name("weights.npz")

_FORMAT = "synclean-weights-1"


class Inputs(NamedTuple):
    source: bool
    references: bool
    corpus: bool
    whole: bool  # a whole wordnet, rather than some synsets

    @property
    def name(self) -> str:
        return "+".join(name for name, given in zip(self._fields, self, strict=True) if given) or "nothing"

    @property
    def trust_name(self) -> str:
        return f"trust:{self._replace(corpus=False, whole=False).name}"


ALL_INPUTS = [Inputs(*map(bool, given)) for given in np.ndindex(2, 2, 2, 2)]


class Weights:
    def __init__(self, networks: Mapping[str, Network], adapted_for: str = "") -> None:
        self.networks = networks
        self.adapted_for = adapted_for  # the names of the networks that `learn` has changed, with spaces between

    def for_verdicts(self, inputs: Inputs) -> Network:
        return self.networks[inputs.name]

    def for_trust(self, inputs: Inputs) -> Network:
        return self.networks[inputs.trust_name]

    def save(self, path: StrPath) -> None:
        """NumPy arrays in a zip file, which has no dates so that the same weights give the same bytes."""
        arrays = {"format": np.array(_FORMAT), "adapted_for": np.array(self.adapted_for)}
        for name, network in sorted(self.networks.items()):
            for field in fields(network):
                kind = {"names": str, "hidden": np.float16}.get(field.name, np.float32)
                arrays[f"{name}/{field.name}"] = np.array(getattr(network, field.name), kind)
        with write_atomically(path) as file, zipfile.ZipFile(file, "w") as archive:
            for name, array in arrays.items():
                entry = zipfile.ZipInfo(f"{name}.npy")
                entry.compress_type = zipfile.ZIP_DEFLATED
                with archive.open(entry, "w") as member:
                    np.save(member, array)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        names = {name for inputs in ALL_INPUTS for name in (inputs.name, inputs.trust_name)}
        try:
            with np.load(path, allow_pickle=False) as arrays:
                if arrays["format"] != _FORMAT:
                    raise bad_file(path, "these weights are for another version of synclean; run synclean learn again")
                return cls({name: _network(arrays, name) for name in names}, str(arrays["adapted_for"]))
        except FileNotFoundError:
            raise bad_file(path, "no such file") from None
        except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error):
            raise bad_file(path, "this is no file of weights; synclean learn makes one") from None


def _network(arrays: Mapping[str, np.ndarray], name: str) -> Network:
    numbers = {field.name: arrays[f"{name}/{field.name}"].astype(np.float64) for field in fields(Network)[1:]}
    bias, error_rate = float(numbers.pop("bias")), float(numbers.pop("error_rate"))
    network = Network(arrays[f"{name}/names"].tolist(), **numbers, bias=bias, error_rate=error_rate)
    trial = network.log_odds(network.standardised(np.zeros((1, len(network.names)))))
    if not np.isfinite(trial).all() or not 0 < error_rate < 1:
        raise ValueError(name)
    return network


@cache
def shipped_weights() -> Weights:
    return Weights.load(SHIPPED)
