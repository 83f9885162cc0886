"""The trainable form of the default model's transformer: a frozen BERT, adapters and heads."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from transformers import AutoModel

from classifiers.transformer.heads import OUTPUTS, head_depths
from classifiers.transformer.lora import add_adapters
from classifiers.transformer.pretrained import load_model

_RANK = 16


class Head(nn.Module):
    """Weighs the tokens by how offensive each looks, so the marked words are those that drive the outputs."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.evidence = nn.Linear(width, 1)
        self.outputs = nn.Linear(2 * width, OUTPUTS)
        for parameter in self.parameters():
            nn.init.zeros_(parameter)

    def forward(self, states: torch.Tensor, mask: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        with torch.autocast(states.device.type, enabled=False):
            states = states.float()
            evidence = self.evidence(states).squeeze(-1)
            shares = evidence.masked_fill(mask == 0, -torch.inf).softmax(dim=1)
            pooled = torch.cat([states[:, 0], (shares[..., None] * states).sum(dim=1)], dim=1)
            return self.outputs(nn.functional.dropout(pooled, 0.1, self.training)), evidence


class Network(nn.Module):
    def __init__(self, folder: Path, weights: Mapping[str, NDArray[Any]] | None = None) -> None:
        super().__init__()
        # Dropout inside the encoder would take a fifth of the training time on a CPU.
        self.bert = load_model(AutoModel, folder, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0)
        self.bert.pooler = None
        # On texts this short, the fused kernel's backward pass is the slower one.
        self.bert.set_attn_implementation("eager")
        config = self.bert.config
        self.depths = head_depths(config.num_hidden_layers)
        with torch.random.fork_rng():
            torch.manual_seed(0)
            add_adapters(self.bert, _RANK, config.num_hidden_layers // 6)
            self.heads = nn.ModuleList(Head(config.hidden_size) for _ in self.depths)
        self.load_state_dict(
            {name: torch.tensor(value) for name, value in (weights or {}).items()}, strict=False
        )

    def forward(
        self, input_ids: torch.Tensor, attention_mask: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """Outputs by head, text and output; evidence logits by head, text and token."""
        states = self.bert(input_ids, attention_mask, output_hidden_states=True).hidden_states
        found = [
            head(states[depth], attention_mask) for head, depth in zip(self.heads, self.depths, strict=True)
        ]
        return torch.stack([outputs for outputs, _ in found]), torch.stack(
            [evidence for _, evidence in found]
        )

    def trained_weights(self) -> dict[str, NDArray[np.float16]]:
        trained = ((name, value) for name, value in self.named_parameters() if value.requires_grad)
        return {name: value.detach().cpu().numpy().astype(np.float16) for name, value in trained}
