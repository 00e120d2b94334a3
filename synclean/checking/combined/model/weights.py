"""The fitted networks, what `learn` has added to them, and their file."""

import json
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from synclean.checking.combined.features import GROUP_NAMES
from synclean.checking.combined.model import migration
from synclean.checking.combined.model.network import Network, mismatch
from synclean.editing.decisions import Decision
from synclean.errors import InputError, bad_file
from synclean.io.files import StrPath, write_atomically

SHIPPED = Path(__file__).with_name("weights.npz")

_FORMAT = "synclean-weights-2"
_DECISION_FIELDS = ("synset", "literal", "label", "move_to", "replace_with", "by", "note")


@dataclass(frozen=True, eq=False)
class Weights:
    """What `synclean.learn` returns, and `weights=` takes as a file. One model serves every combination of inputs."""

    trust: Network  # It rates pairs after the first round.
    score: Network
    error_rate: float | None = None  # The share of errors that `learn` found in the wordnet.
    decisions: Sequence[Decision] = ()  # Those that it learned from, so that a later release can learn again.

    def save(self, path: StrPath) -> None:
        """Write NumPy arrays in a zip file. It has no dates, so that the same weights give the same bytes."""
        decisions = [[asdict(each)[name] for name in _DECISION_FIELDS] for each in self.decisions]
        learned = {"error_rate": self.error_rate, "decisions": decisions}
        arrays = {"format": np.array(_FORMAT), "learned": np.frombuffer(json.dumps(learned).encode(), np.uint8)}
        for name, network in (("trust", self.trust), ("score", self.score)):
            for field in fields(network):
                kind = {"names": str, "hidden": np.float16}.get(field.name, np.float32)
                arrays[f"{name}/{field.name}"] = np.array(getattr(network, field.name), kind)
        with write_atomically(path) as file, zipfile.ZipFile(file, "w") as archive:
            for name, array in arrays.items():
                entry = zipfile.ZipInfo(f"{name}.npy")
                entry.compress_type = zipfile.ZIP_DEFLATED
                with archive.open(entry, "w") as member:
                    np.save(member, array)


def read_weights(path: StrPath) -> Weights:
    """Weights of any release, whether or not they suit today's features."""
    try:
        with np.load(path, allow_pickle=False) as arrays:
            if arrays["format"] == migration.FORMAT_1:
                shipped = shipped_weights()
                return Weights(shipped.trust, *migration.from_format_1(arrays, shipped.score))
            if arrays["format"] != _FORMAT:
                raise bad_file(path, "these weights are from a later release of synclean")
            return _from_arrays(arrays)
    except FileNotFoundError:
        raise bad_file(path, "no such file") from None
    except (OSError, ValueError, KeyError, TypeError, IndexError, EOFError, zipfile.BadZipFile, zlib.error):
        raise bad_file(path, "this is no file of weights; synclean learn makes one") from None


def load_weights(path: StrPath) -> Weights:
    """Weights for checking. They are refused if they have a group of features that is not measured."""
    weights = read_weights(path)
    if unknown := {*weights.trust.groups, *weights.score.groups} - GROUP_NAMES:
        raise InputError(f"{path}: {mismatch(unknown)}")
    return weights


def _from_arrays(arrays: Mapping[str, Any]) -> Weights:
    learned = json.loads(arrays["learned"].tobytes())
    if learned["error_rate"] is not None and not 0 < learned["error_rate"] < 1:
        raise ValueError("error_rate")
    decisions = [Decision(**dict(zip(_DECISION_FIELDS, row, strict=True))) for row in learned["decisions"]]
    return Weights(_network(arrays, "trust"), _network(arrays, "score"), learned["error_rate"], decisions)


def _network(arrays: Mapping[str, Any], name: str) -> Network:
    numbers = {field.name: arrays[f"{name}/{field.name}"].astype(np.float64) for field in fields(Network)[1:-1]}
    network = Network(arrays[f"{name}/names"].tolist(), **numbers, bias=float(arrays[f"{name}/bias"]))
    trial = network.log_odds(network.inputs(dict.fromkeys(network.names, np.zeros(1))))
    if not np.isfinite(trial).all():
        raise ValueError(name)
    return network


@cache
def shipped_weights() -> Weights:
    return load_weights(SHIPPED)
