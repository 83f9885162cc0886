"""Trains the adapters and all heads at once, each head on the lessons that have its label."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torch.nn.utils.rnn import pad_sequence

from classifiers.transformer.heads import ATTRIBUTES, BINARY_OUTPUTS
from classifiers.transformer.lessons import Lesson
from classifiers.transformer.loop import Schedule, fine_tune
from classifiers.transformer.lora import halve_frozen_weights
from classifiers.transformer.network import Network
from classifiers.transformer.pretrained import best_device, padded
from classifiers.transformer.tokens import Tokenizer, Window
from classifiers.values import CATEGORIES, Progress

# Each task's share of the loss, where the offensive label has 1.
_ATTRIBUTE_SHARE = 0.25
_CATEGORY_SHARE = 0.5
_EVIDENCE_SHARE = 2.0
_EARLY_HEAD_SHARE = 0.25
_UNKNOWN = -100
# Adam moves a parameter by about the learning rate per step, which is too slow for a bias in log-odds.
_BIAS_SCALE = 10


def teach(
    folder: Path,
    lessons: Sequence[Lesson],
    schedule: Schedule,
    start: Mapping[str, NDArray[Any]] | None = None,
    progress: Progress | None = None,
    checkpoint: Path | None = None,
) -> dict[str, NDArray[np.float16]]:
    """The trained weights for the encoder in `folder`, going on from the weights `start`."""
    network, tokenizer = Network(folder, start), Tokenizer(folder)
    halve_frozen_weights(network.bert)
    windows = [tokenizer.windows(lesson.text)[0] for lesson in lessons]
    objective = _Objective(network, lessons, windows)
    fine_tune(objective, [len(window.ids) for window in windows], objective, schedule, progress, checkpoint)
    return network.trained_weights()


class _Objective(torch.nn.Module):
    def __init__(self, network: Network, lessons: Sequence[Lesson], windows: Sequence[Window]) -> None:
        super().__init__()
        self.network, self.lessons, self.windows = network, lessons, windows
        self.standards = [None, *sorted({lesson.standard for lesson in lessons if lesson.standard})]
        self.biases = torch.nn.Embedding.from_pretrained(
            torch.zeros(len(self.standards), 1), freeze=False, padding_idx=0
        )

    def forward(self, batch: list[int]) -> torch.Tensor:
        lessons, windows = [self.lessons[i] for i in batch], [self.windows[i] for i in batch]
        device = best_device()

        def tensor(values: Any) -> torch.Tensor:
            return torch.tensor(values, device=device)

        outputs, evidence = self.network(**padded([window.ids for window in windows], 0, device))
        margins, category_logits = outputs.split([len(BINARY_OUTPUTS), len(CATEGORIES)], dim=-1)
        biases = _BIAS_SCALE * self.biases(tensor([self.standards.index(each.standard) for each in lessons]))
        margins = margins + torch.nn.functional.pad(biases, (0, len(ATTRIBUTES)))
        targets = tensor(
            [[float(each.targets.get(name, _UNKNOWN)) for name in BINARY_OUTPUTS] for each in lessons]
        )
        losses = (_known_losses(margins, targets) * tensor([1.0] + [_ATTRIBUTE_SHARE] * len(ATTRIBUTES))).sum(
            -1
        )

        categories = tensor([_category_index(lesson) for lesson in lessons]).expand(len(outputs), -1)
        category_losses = cross_entropy(
            category_logits.transpose(1, 2), categories, reduction="none", ignore_index=_UNKNOWN
        )
        marks = pad_sequence(list(map(tensor, map(_marks, lessons, windows))), True, _UNKNOWN)
        evidence_losses = _known_losses(evidence, marks).sum(-1) / (marks != _UNKNOWN).sum(-1).clamp(min=1)
        losses = losses + _CATEGORY_SHARE * category_losses + _EVIDENCE_SHARE * evidence_losses

        by_head = (losses * tensor([lesson.weight for lesson in lessons])).mean(dim=1)
        return by_head[-1] + _EARLY_HEAD_SHARE * by_head[:-1].sum()


def _known_losses(logits: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    losses = binary_cross_entropy_with_logits(
        logits, targets.clamp(min=0).expand_as(logits), reduction="none"
    )
    return losses * (targets != _UNKNOWN)


def _category_index(lesson: Lesson) -> int:
    return CATEGORIES.index(lesson.category) if lesson.category in CATEGORIES else _UNKNOWN


def _marks(lesson: Lesson, window: Window) -> list[float]:
    if lesson.offsets is None:
        return [float(_UNKNOWN)] * len(window.ids)
    return [float(word is not None and word.start in lesson.offsets) for word in window.words]
