"""Runs an adapted encoder over token windows: on ONNX Runtime, or on PyTorch where there is a CUDA device."""

import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from classifiers.transformer.adapter import Adapter
from classifiers.transformer.tokens import Tokenizer

_TOKENS_PER_CALL = 384


class Reading(NamedTuple):
    """What the heads that a window has passed made of it, lowest first."""

    outputs: list[NDArray[np.float32]]
    evidence: list[NDArray[np.float32]]


# Given a window's index and its reading so far: does it need no further layers?
IsSettled = Callable[[int, Reading], bool]


class Engine(Protocol):
    tokenizer: Tokenizer

    def read(self, rows: Sequence[list[int]], is_settled: IsSettled) -> list[Reading]: ...


def open_engine(adapter: Adapter) -> Engine:
    # Asking PyTorch costs seconds and memory, so it is asked only where NVIDIA's driver is installed.
    if shutil.which("nvidia-smi"):
        from classifiers.transformer.pretrained import best_device
        from classifiers.transformer.torch_engine import TorchEngine

        if best_device().type == "cuda":
            return TorchEngine(adapter)
    return OnnxEngine(adapter)


class OnnxEngine:
    def __init__(self, adapter: Adapter) -> None:
        import onnxruntime

        folder = adapter.prepare()
        options = onnxruntime.SessionOptions()
        # Threads take whole batches: a batch is too small to be shared well.
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = options.enable_cpu_mem_arena = False
        self.tokenizer = Tokenizer(folder)
        self._stages = [
            onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
            for path in sorted(folder.glob("stage*.onnx"))
        ]

    def read(self, rows: Sequence[list[int]], is_settled: IsSettled) -> list[Reading]:
        readings = [Reading([], []) for _ in rows]

        def read_alike(indices: list[int]) -> None:
            states: Any = np.array([rows[index] for index in indices], dtype=np.int64)
            for stage in self._stages:
                size = max(1, _TOKENS_PER_CALL // states.shape[1])
                calls = [
                    stage.run(None, {"inputs": states[at : at + size]}) for at in range(0, len(states), size)
                ]
                states, outputs, evidence = map(np.concatenate, zip(*calls, strict=True))
                for row, index in enumerate(indices):
                    readings[index].outputs.append(outputs[row, 0])
                    readings[index].evidence.append(evidence[row, 0])
                going_on = [
                    row for row, index in enumerate(indices) if not is_settled(index, readings[index])
                ]
                if not going_on:
                    return
                states, indices = states[going_on], [indices[row] for row in going_on]

        groups = list(equal_lengths(rows, 4 * _TOKENS_PER_CALL))
        if min(len(groups), _thread_count()) > 1:
            with ThreadPoolExecutor(_thread_count()) as threads:
                list(threads.map(read_alike, groups))
        else:
            list(map(read_alike, groups))
        return readings


def equal_lengths(rows: Sequence[list[int]], tokens: int) -> Iterator[list[int]]:
    """The indices of rows that need no padding beside each other, about so many tokens at a time."""
    order = sorted(range(len(rows)), key=lambda index: -len(rows[index]))
    for length, group in groupby(order, key=lambda index: len(rows[index])):
        indices, size = list(group), max(1, tokens // length)
        yield from (indices[start : start + size] for start in range(0, len(indices), size))


@cache
def _thread_count() -> int:
    from joblib import cpu_count

    limit = os.environ.get("OMP_NUM_THREADS", "")
    return int(limit) if limit.isdigit() and int(limit) else cpu_count()
