"""The engine for CUDA devices. It runs every layer, and then stops each reading where a CPU would."""

import threading
from collections.abc import Sequence

import torch

from classifiers.transformer.adapter import Adapter
from classifiers.transformer.engines import IsSettled, Reading, equal_lengths
from classifiers.transformer.network import Network
from classifiers.transformer.pretrained import best_device, padded
from classifiers.transformer.tokens import Tokenizer

_TOKENS_PER_CALL = 8192


class TorchEngine:
    def __init__(self, adapter: Adapter) -> None:
        folder = adapter.fetch_encoder()
        self.tokenizer = Tokenizer(folder)
        self._network = Network(folder, adapter.weights).to(best_device()).eval()
        self._device_in_use = threading.Lock()

    def read(self, rows: Sequence[list[int]], is_settled: IsSettled) -> list[Reading]:
        readings = [Reading([], []) for _ in rows]
        for indices in equal_lengths(rows, _TOKENS_PER_CALL):
            with self._device_in_use, torch.inference_mode():
                found = self._network(**padded([rows[index] for index in indices], 0, best_device()))
                outputs, evidence = (each.cpu().numpy() for each in found)
            for row, index in enumerate(indices):
                for head in range(len(outputs)):
                    readings[index].outputs.append(outputs[head, row])
                    readings[index].evidence.append(evidence[head, row])
                    if is_settled(index, readings[index]):
                        break
        return readings
