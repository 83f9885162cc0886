"""Low-rank adapters (Hu et al. 2021): small trainable corrections to an encoder's frozen linear layers."""

import re

import torch
from torch import nn

from classifiers.transformer.pretrained import best_device, has_fast_bfloat16

_LAYER_NUMBER = re.compile(r"\.(\d+)\.")


class AdaptedLinear(nn.Module):
    """Computes with the weights `base.weight + up @ down`."""

    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        self.base = base
        self.down = nn.Parameter(torch.randn(rank, base.in_features) / base.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(base.out_features, rank))

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        inputs = inputs.to(self.base.weight.dtype)
        return self.base(inputs) + nn.functional.linear(nn.functional.linear(inputs, self.down), self.up)


def add_adapters(encoder: nn.Module, rank: int, first_layer: int) -> None:
    """Freeze the encoder, and adapt every linear map in its layers from `first_layer` (counted from 0) up."""
    encoder.requires_grad_(False)
    for name, module in list(encoder.named_modules()):
        number = _LAYER_NUMBER.search(name)
        if isinstance(module, nn.Linear) and number and int(number[1]) >= first_layer:
            encoder.set_submodule(name, AdaptedLinear(module, rank))


def halve_frozen_weights(encoder: nn.Module) -> None:
    """For training only: autocast would otherwise convert each frozen matrix again at every step."""
    if has_fast_bfloat16(best_device()):
        for module in encoder.modules():
            if isinstance(module, nn.Linear) and not module.weight.requires_grad:
                module.to(torch.bfloat16)
