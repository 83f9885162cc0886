"""The fine-tuning loop that every transformer recipe shares."""

import hashlib
import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.torch import load_file, save_file

from classifiers.transformer.pretrained import best_device, has_fast_bfloat16
from classifiers.values import Progress
from lexicon.messages import translated

_CHECKPOINT_SECONDS = 120
_BATCHES_PER_POOL = 50


@dataclass(frozen=True)
class Schedule:
    """AdamW, with a rate that rises over the warm-up steps and then falls linearly to zero."""

    epochs: int
    batch_size: int
    learning_rate: float
    warmup_steps: int = 0
    adam_epsilon: float = 1e-8
    weight_decay: float = 0.0
    # A batch holds texts of one length, and so often of one kind; a step over several batches mixes them.
    batches_per_step: int = 1
    seed: int = 0


def fine_tune(
    model: torch.nn.Module,
    lengths: Sequence[int],
    batch_loss: Callable[[list[int]], torch.Tensor],
    schedule: Schedule,
    progress: Progress | None = None,
    checkpoint: Path | None = None,
    data_digest: str = "",
) -> None:
    """Train the model's unfrozen parameters on the best device.

    `lengths` holds each example's number of tokens, and `batch_loss` gives the mean loss of the examples
    with the given indices. A run resumes from its own `checkpoint` file, and removes it at the end.
    `data_digest` tells it from a run on other texts or labels, or from other weights.
    """
    device = best_device()
    model.to(device).train()
    parameters = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimizer = torch.optim.AdamW(
        parameters, eps=schedule.adam_epsilon, weight_decay=schedule.weight_decay, fused=True
    )
    sizes, per_step = np.asarray(lengths, dtype=np.int64), schedule.batches_per_step
    steps = math.ceil(schedule.epochs * math.ceil(len(sizes) / schedule.batch_size) / per_step)
    shapes = [tuple(parameter.shape) for parameter in parameters]
    run = hashlib.sha256(repr((schedule, data_digest, shapes)).encode() + sizes.tobytes()).hexdigest()
    first = _resume(checkpoint, run, parameters, optimizer) if checkpoint else 0
    if first and progress:
        progress(first, steps, translated("Resuming from the checkpoint"))
    batches = islice(_batches(sizes, schedule), first * per_step, None)
    saved_at = time.monotonic()
    for step in range(first, steps):
        optimizer.param_groups[0]["lr"] = _rate(step, steps, schedule)
        with torch.random.fork_rng():
            torch.manual_seed(schedule.seed * steps + step)
            for batch in islice(batches, per_step):
                with torch.autocast(device.type, torch.bfloat16, enabled=has_fast_bfloat16(device)):
                    loss = batch_loss(batch)
                (loss * len(batch) / (schedule.batch_size * per_step)).backward()
        torch.nn.utils.clip_grad_norm_(parameters, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        if checkpoint and time.monotonic() - saved_at >= _CHECKPOINT_SECONDS:
            _save(checkpoint, run, step + 1, parameters, optimizer)
            saved_at = time.monotonic()
        if progress:
            progress(step + 1, steps, translated("Fine-tuning"))
    model.eval()
    if checkpoint:
        checkpoint.unlink(missing_ok=True)


def _batches(lengths: NDArray[np.int64], schedule: Schedule) -> Iterator[list[int]]:
    """Sorting by length within random pools leaves little padding."""
    random = np.random.default_rng(schedule.seed)
    size, pool_size = schedule.batch_size, schedule.batch_size * _BATCHES_PER_POOL
    for _ in range(schedule.epochs):
        order = random.permutation(len(lengths))
        for start in range(0, len(order), pool_size):
            pool = order[start : start + pool_size]
            pool[:] = pool[np.argsort(lengths[pool], kind="stable")]
        for batch in random.permutation(math.ceil(len(order) / size)):
            yield order[batch * size : (batch + 1) * size].tolist()


def _rate(step: int, steps: int, schedule: Schedule) -> float:
    if step < schedule.warmup_steps:
        return schedule.learning_rate * (step + 1) / schedule.warmup_steps
    return schedule.learning_rate * (steps - step) / (steps - schedule.warmup_steps)


def _save(
    path: Path, run: str, step: int, parameters: list[torch.nn.Parameter], optimizer: torch.optim.Optimizer
) -> None:
    tensors = {f"{index}/weights": parameter.detach() for index, parameter in enumerate(parameters)}
    for index, state in optimizer.state_dict()["state"].items():
        tensors |= {f"{index}/{name}": value for name, value in state.items()}
    partial = path.with_suffix(".partial")
    save_file({name: value.contiguous() for name, value in tensors.items()}, partial, {run: str(step)})
    partial.replace(path)


def _resume(
    path: Path, run: str, parameters: list[torch.nn.Parameter], optimizer: torch.optim.Optimizer
) -> int:
    """The number of steps already done. A checkpoint of other data or settings counts for nothing."""
    if not path.exists() or run not in (steps_by_run := safe_open(path, "pt").metadata()):
        return 0
    state: dict[int, dict[str, torch.Tensor]] = {}
    for key, value in load_file(path).items():
        index, name = key.split("/")
        state.setdefault(int(index), {})[name] = value
    for number, parameter in enumerate(parameters):
        parameter.data.copy_(state[number].pop("weights"))
    optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
    return int(steps_by_run[run])
