"""Somebody else's trained text classifier, named by its place on the hub or by its folder."""

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self

from numpy.typing import ArrayLike

from classifiers.base import TextClassifier
from classifiers.calibration import sigmoid
from classifiers.storage import ModelState
from classifiers.transformer import hub
from classifiers.transformer.label_names import LabelMeanings, read_meanings
from classifiers.values import Assessment, Progress

if TYPE_CHECKING:
    from classifiers.transformer.reading import Reader

_WINDOW_TOKENS = 128
_OPENING = threading.Lock()


class NamedClassifier(TextClassifier):
    """`offensive_labels` is needed only where the names of the model's labels do not say which those are."""

    def __init__(self, name: str, language: str = "en", offensive_labels: Sequence[str] = ()) -> None:
        self.name = name
        self.language = language
        self.offensive_labels = offensive_labels

    def fit(
        self,
        texts: Sequence[str] = (),
        y: ArrayLike = (),
        categories: Sequence[str | None] | None = None,
        progress: Progress | None = None,
    ) -> Self:
        """Learns nothing: fetches the model, pins its revision and checks that it can be used."""
        folder = hub.fetch(self.name, progress=progress)
        self.revision_ = hub.revision_of(folder)
        self.meanings_: LabelMeanings = read_meanings(folder, self.offensive_labels)
        self._reader: Reader | None = None
        return self

    def needs_download(self) -> bool:
        return hub.find_local(self.name, self.revision_) is None

    def prepare(self, progress: Progress | None = None) -> None:
        hub.fetch(self.name, self.revision_, progress)

    def assess(self, texts: Sequence[str], explain: bool = False) -> list[Assessment]:
        reader = self._open()
        margins, logits = reader.read(list(texts))
        assessments = []
        for text, score, row in zip(texts, sigmoid(margins).tolist(), logits, strict=True):
            flagged = score >= self.threshold_
            spans = reader.evidence(text) if explain and flagged else ()
            attributes = {"toxicity": score} | self.meanings_.attributes(row)
            assessments.append(Assessment(score, flagged, self.meanings_.category(row), spans, attributes))
        return assessments

    def to_state(self) -> ModelState:
        settings = {"name": self.name, "language": self.language, "revision": self.revision_}
        return ModelState(settings | {"meanings": self.meanings_._asdict()})

    @classmethod
    def from_state(cls, state: ModelState) -> Self:
        model = cls(state.settings["name"], state.settings["language"])
        model.revision_, model._reader = state.settings["revision"], None
        model.meanings_ = LabelMeanings(**state.settings["meanings"])
        return model

    def _open(self) -> "Reader":
        from transformers import AutoModelForSequenceClassification

        from classifiers.transformer.pretrained import load_model, load_tokenizer
        from classifiers.transformer.reading import Reader

        with _OPENING:
            if self._reader is None:
                folder = hub.fetch(self.name, self.revision_)
                model = load_model(AutoModelForSequenceClassification, folder)
                self._reader = Reader(model, load_tokenizer(folder), _WINDOW_TOKENS, self._margin)
            return self._reader

    def _margin(self, logits: Any) -> Any:
        offensive = self.meanings_.offensive
        if self.meanings_.independent:
            return logits[:, offensive].amax(dim=1)
        others = [index for index in range(logits.shape[1]) if index not in offensive]
        return logits[:, offensive].logsumexp(dim=1) - logits[:, others].logsumexp(dim=1)
