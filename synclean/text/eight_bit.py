"""Linear layers in 8-bit integers, which x86 processors multiply two to five times as fast as float32. Needs torch."""

import platform
from typing import Any

import torch

_LARGEST_WEIGHT = 63  # One bit is left free, since AVX2 adds two products in 16 bits.
_ZERO = 128  # The kernel wants its inputs without a sign.


def is_supported() -> bool:
    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    return is_x86 and torch.backends.cpu.get_cpu_capability().startswith("AVX") and torch.backends.mkldnn.is_available()


def quantise(network: Any) -> None:
    """Replace each of the network's linear layers by an `EightBitLinear`."""
    for module in list(network.modules()):
        for name, child in module.named_children():
            if type(child) is torch.nn.Linear:
                setattr(module, name, EightBitLinear(child))


class EightBitLinear(torch.nn.Module):  # type: ignore[misc]
    """Each token is scaled by itself.

    torch's own dynamic quantisation has one scale for a batch. A few huge values then blur all the others, and a
    line's vector depends on the lines beside it.
    """

    def __init__(self, linear: Any) -> None:
        super().__init__()
        weights = linear.weight.data
        self._scales = _largest(weights).squeeze(1) / _LARGEST_WEIGHT
        self._packed = torch.ops.onednn.qlinear_prepack((weights / self._scales[:, None]).round_().to(torch.int8), None)
        self._zeros = torch.zeros(len(weights), dtype=torch.long)
        self.bias = torch.zeros(len(weights)) if linear.bias is None else linear.bias.data
        self.weight = torch.zeros(0)  # Some models ask it for its type.

    def forward(self, inputs: Any) -> Any:
        rows = inputs.reshape(-1, inputs.shape[-1])
        steps = _largest(rows) / (_ZERO - 1)
        rounded = torch.addcmul(torch.tensor(_ZERO + 0.5), rows, 1 / steps).to(torch.uint8)
        products = torch.ops.onednn.qlinear_pointwise(
            rounded, 1.0, _ZERO, self._packed, self._scales, self._zeros, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return torch.addcmul(self.bias, products, steps, out=products).view(*inputs.shape[:-1], -1)


def _largest(rows: Any) -> Any:
    """Each row's largest absolute value, found without a copy of the rows."""
    return torch.maximum(rows.amax(dim=1, keepdim=True), -rows.amin(dim=1, keepdim=True)).clamp_(min=1e-8)
