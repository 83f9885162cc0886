"""A Hugging Face encoder fine-tuned into a two-class classifier, fully or through low-rank adapters."""

import hashlib
from array import array
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import ArrayLike
from transformers import AutoModelForSequenceClassification

from classifiers.base import TextClassifier
from classifiers.calibration import sigmoid
from classifiers.storage import ModelState
from classifiers.transformer import hub
from classifiers.transformer.loop import Schedule, fine_tune
from classifiers.transformer.lora import add_adapters
from classifiers.transformer.pretrained import best_device, load_model, load_tokenizer, padded
from classifiers.transformer.reading import Reader
from classifiers.values import Assessment, Progress
from lexicon.messages import translated

_TEXTS_PER_CALL = 1000


class SequenceClassifier(TextClassifier):
    """`encoder` is a hub name or a folder. With a `lora_rank`, the lowest third of its layers stays as it is.

    Training reads the first `max_length` tokens of a text; assessing reads all of it, in such windows.
    """

    def __init__(
        self,
        encoder: str = "google-bert/bert-base-uncased",
        language: str | None = None,
        epochs: int = 3,
        batch_size: int = 16,
        learning_rate: float = 2e-5,
        warmup_steps: int = 0,
        adam_epsilon: float = 1e-8,
        max_length: int = 128,
        lora_rank: int | None = None,
        seed: int = 0,
    ) -> None:
        self.encoder = encoder
        self.language = language
        self.epochs = epochs
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.warmup_steps = warmup_steps
        self.adam_epsilon = adam_epsilon
        self.max_length = max_length
        self.lora_rank = lora_rank
        self.seed = seed

    def fit(
        self,
        texts: Sequence[str],
        y: ArrayLike,
        categories: Sequence[str | None] | None = None,
        progress: Progress | None = None,
        checkpoint: Path | None = None,
    ) -> Self:
        self._build(hub.fetch(self.encoder, progress=progress))
        model, tokenizer, device = self.reader_.model, self.reader_.tokenizer, best_device()
        labels = torch.tensor(np.asarray(y, dtype=np.int64), device=device)

        def token_ids(some: Sequence[str]) -> list[list[int]]:
            return tokenizer(list(some), truncation=True, max_length=self.reader_.max_length)["input_ids"]

        # Only the lengths are kept, since `texts` may be millions that lie on disk.
        lengths = array("H")
        digest = hashlib.sha256(
            f"{self.encoder}@{self.revision_}".encode() + np.packbits(np.asarray(y, bool)).tobytes()
        )
        for first in range(0, len(texts), _TEXTS_PER_CALL):
            rows = token_ids(texts[first : first + _TEXTS_PER_CALL])
            lengths.extend(map(len, rows))
            digest.update(repr(rows).encode())
            if progress:
                progress(len(lengths), len(texts), translated("Tokenising"))

        def batch_loss(batch: list[int]) -> torch.Tensor:
            ids = token_ids([texts[index] for index in batch])
            logits = model(**padded(ids, tokenizer.pad_token_id or 0, device)).logits
            return torch.nn.functional.cross_entropy(logits.float(), labels[batch])

        schedule = Schedule(
            self.epochs,
            self.batch_size,
            self.learning_rate,
            self.warmup_steps,
            self.adam_epsilon,
            seed=self.seed,
        )
        fine_tune(model, lengths, batch_loss, schedule, progress, checkpoint, digest.hexdigest())
        return self

    def assess(self, texts: Sequence[str], explain: bool = False) -> list[Assessment]:
        margins, _ = self.reader_.read(list(texts))
        scores = sigmoid(margins).tolist()
        flags = [score >= self.threshold_ for score in scores]
        return [
            Assessment(score, flagged, spans=self.reader_.evidence(text) if explain and flagged else ())
            for text, score, flagged in zip(texts, scores, flags, strict=True)
        ]

    def to_state(self) -> ModelState:
        parameters = self.reader_.model.named_parameters()
        trained = {name: value.detach().cpu().numpy() for name, value in parameters if value.requires_grad}
        settings = {"parameters": self.get_params(), "revision": self.revision_, "threshold": self.threshold_}
        return ModelState(settings, trained)

    @classmethod
    def from_state(cls, state: ModelState) -> Self:
        classifier = cls(**state.settings["parameters"])
        classifier.threshold_ = state.settings["threshold"]
        classifier._build(hub.fetch(classifier.encoder, state.settings["revision"]))
        trained = {name: torch.tensor(value) for name, value in state.arrays.items()}
        classifier.reader_.model.load_state_dict(trained, strict=False)
        return classifier

    def _build(self, folder: Path) -> None:
        self.revision_ = hub.revision_of(folder)
        with torch.random.fork_rng():
            torch.manual_seed(self.seed)
            labels = {0: "not offensive", 1: "offensive"}
            model = load_model(AutoModelForSequenceClassification, folder, id2label=labels)
            if self.lora_rank:
                add_adapters(model.base_model, self.lora_rank, model.config.num_hidden_layers // 3)
                # An encoder without a pooler has been given a random one, which must be learnt and kept.
                for name, parameter in model.named_parameters():
                    parameter.requires_grad |= "pooler" in name
        self.reader_ = Reader(model, load_tokenizer(folder), self.max_length, _margin)


def _margin(logits: Any) -> Any:
    return logits[:, 1] - logits[:, 0]
