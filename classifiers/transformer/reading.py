"""Runs a Hugging Face sequence classifier over whole texts, however long."""

import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from classifiers.transformer.pretrained import best_device, padded
from classifiers.windows import merge_spans

_TOKENS_PER_BATCH = 2048
# A word is evidence if its pull is at least this share of the strongest word's.
_EVIDENCE_SHARE = 0.5


class Reader:
    """`margin` turns a batch of the model's logits into the log-odds that each text is offensive."""

    def __init__(
        self, model: Any, tokenizer: Any, max_length: int, margin: Callable[[torch.Tensor], torch.Tensor]
    ) -> None:
        self.model = model.to(best_device()).eval()
        self.tokenizer = tokenizer
        self.max_length = min(
            max_length, tokenizer.model_max_length, model.config.max_position_embeddings - 2
        )
        self.margin = margin
        # A tokenizer keeps its truncation settings as state, which two threads must not change at once.
        self._tokenizing = threading.Lock()

    def read(self, texts: Sequence[str]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The margin and the logits of each text's most offensive window."""
        margins = np.full(len(texts), -np.inf)
        logits = np.zeros((len(texts), self.model.config.num_labels))
        if not texts:
            return margins, logits
        windows = self._windows(texts)
        for batch in _batches(windows["input_ids"]):
            with torch.inference_mode():
                found = self.model(**self._inputs([windows["input_ids"][i] for i in batch])).logits
            for window, row, margin in zip(batch, found.tolist(), self.margin(found).tolist(), strict=True):
                text = windows["overflow_to_sample_mapping"][window]
                if margin > margins[text]:
                    margins[text], logits[text] = margin, row
        return margins, logits

    def evidence(self, text: str) -> tuple[tuple[int, int], ...]:
        """The words to which the margin of the most offensive window is most sensitive."""
        windows = self._windows([text])
        _, window, pulls = max(
            (margin, window, pulls)
            for window, (margin, pulls) in enumerate(map(self._pulls, windows["input_ids"]))
        )
        by_word: dict[int, float] = {}
        for word, pull in zip(windows.word_ids(window), pulls, strict=True):
            if word is not None:
                by_word[word] = max(pull, by_word.get(word, 0.0))
        least = _EVIDENCE_SHARE * max(by_word.values(), default=0.0)
        spans = [windows.word_to_chars(window, word) for word, pull in by_word.items() if pull >= least]
        return merge_spans([(span.start, span.end) for span in spans])

    def _pulls(self, ids: list[int]) -> tuple[float, list[float]]:
        inputs = self._inputs([ids])
        embeddings = self.model.get_input_embeddings()(inputs.pop("input_ids")).detach().requires_grad_()
        margin = self.margin(self.model(inputs_embeds=embeddings, **inputs).logits)[0]
        (gradient,) = torch.autograd.grad(margin, embeddings)
        return margin.item(), (gradient * embeddings)[0].norm(dim=-1).tolist()

    def _windows(self, texts: Sequence[str]) -> Any:
        with self._tokenizing:
            return self.tokenizer(
                [text.encode(errors="replace").decode() for text in texts],
                truncation=True,
                max_length=self.max_length,
                stride=self.max_length // 4,
                return_overflowing_tokens=True,
            )

    def _inputs(self, rows: list[list[int]]) -> dict[str, torch.Tensor]:
        return padded(rows, self.tokenizer.pad_token_id or 0, self.model.device)


def _batches(rows: list[list[int]]) -> Iterator[list[int]]:
    """Rows of like length, longest first."""
    order = sorted(range(len(rows)), key=lambda index: -len(rows[index]))
    start = 0
    while start < len(order):
        size = max(1, _TOKENS_PER_BATCH // len(rows[order[start]]))
        yield order[start : start + size]
        start += size
