"""Small fitted additions to the default models, which turn a keyword's vector towards its meaning in the line.

`training/group/adapter.py` fits them on sense-tagged text and wordnets' examples.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from synclean.numeric.arrays import Floats

ADAPTERS = Path(__file__).with_name("adapters")

_SIGNATURE_LENGTH = 64


@dataclass(frozen=True)
class Adapter:
    """A change to a model's top layers, and a map from its keyword vectors to vectors of meaning."""

    model: str  # the hub's name for the model that it was fitted for
    signature: Floats
    changes: dict[str, tuple[Floats, Floats]]  # for some linear layers, two thin factors of a change to the weights
    centre: Floats
    head: Floats  # from a keyword's vector, less the centre, into a space of meanings

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            model = str(stored["model"])
            arrays = {name: stored[name].astype(np.float32) for name in stored if name != "model"}
        layers = [name.removesuffix(".up") for name in arrays if name.endswith(".up")]
        changes = {layer: (arrays[f"{layer}.up"], arrays[f"{layer}.down"]) for layer in layers}
        return cls(model, arrays["signature"], changes, arrays["centre"], arrays["head"])

    def save(self, path: Path) -> None:
        arrays = {"signature": self.signature, "centre": self.centre, "head": self.head}
        for layer, (up, down) in self.changes.items():
            arrays |= {f"{layer}.up": up, f"{layer}.down": down}
        halved: dict[str, Any] = {name: array.astype(np.float16) for name, array in arrays.items()}
        np.savez_compressed(path, model=self.model, **halved)

    def merge_into(self, model: Any) -> None:
        """Once, so that encoding takes no longer."""
        for layer, (up, down) in self.changes.items():
            weight = model.get_submodule(layer).weight.data
            weight += weight.new_tensor(up @ down)

    def meanings(self, keywords: Floats) -> Floats:
        return (keywords - self.centre) @ self.head


def signature_of(model: Any) -> Floats:
    """A few weights of the top layer. A name would not do: a folder may have any, and a model may be retrained."""
    weights = [weight for name, weight in model.named_parameters() if name.endswith("output.dense.weight")]
    return weights[-1].data.flatten()[:_SIGNATURE_LENGTH].float().cpu().numpy() if weights else np.zeros(0)


def adapter_for(model: Any) -> Adapter | None:
    signature = signature_of(model)
    for adapter in map(Adapter.load, sorted(ADAPTERS.glob("*.npz"))):
        if signature.shape == adapter.signature.shape and np.allclose(signature, adapter.signature, 0.01, 1e-4):
            return adapter
    return None
