"""The cascade classifier."""

import threading
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from classifiers.base import TextClassifier
from classifiers.calibration import sigmoid
from classifiers.cascade.evidence import marked_spans
from classifiers.cascade.rules import Rules, head_margins
from classifiers.fast.model import FastClassifier
from classifiers.storage import ModelState
from classifiers.stored_terms import shared_matcher
from classifiers.transformer.adapter import Adapter
from classifiers.transformer.engines import Engine, Reading, open_engine
from classifiers.transformer.heads import BINARY_OUTPUTS
from classifiers.transformer.tokens import Window
from classifiers.values import CATEGORIES, Assessment, Example, Progress
from classifiers.windows import assess_in_windows, combine_windows, merge_spans
from lexicon.matcher import Revealed

_WINDOW_WORDS = 60
# Below this score no word has driven it anywhere, and none is marked.
_LEAST_EXPLAINED = 0.2
_OPENING = threading.Lock()


class Labels(NamedTuple):
    """The categories and attributes that training had examples of; the heads' other outputs mean nothing."""

    categories: Sequence[str]
    attributes: Sequence[str]


class CascadeClassifier(TextClassifier):
    """Training goes on from `start`, or else from the language's shipped model.

    With an `encoder` (a BERT, by hub name or folder), or where no model is shipped, it starts afresh.
    """

    def __init__(
        self, language: str = "en", start: "CascadeClassifier | None" = None, encoder: str | None = None
    ) -> None:
        self.language = language
        self.start = start
        self.encoder = encoder

    def fit(
        self,
        texts: Sequence[str],
        y: ArrayLike,
        categories: Sequence[str | None] | None = None,
        progress: Progress | None = None,
    ) -> Self:
        from classifiers.cascade.training import train_cascade

        given = [None] * len(texts) if categories is None else categories
        examples = list(map(Example, texts, np.asarray(y, dtype=bool).tolist(), given))
        train_cascade(self, examples, progress)
        return self

    def assemble(self, fast: FastClassifier, adapter: Adapter, rules: Rules, labels: Labels) -> Self:
        self.fast_, self.adapter_, self.labels_ = fast, adapter, labels
        self._engine: Engine | None = None
        return self.follow(rules)

    def follow(self, rules: Rules) -> Self:
        self.rules_, self.threshold_ = rules, rules.threshold
        return self

    def needs_download(self) -> bool:
        return self._engine is None and self.adapter_.needs_download()

    def prepare(self, progress: Progress | None = None) -> None:
        self.adapter_.prepare(progress)

    def assess(self, texts: Sequence[str], explain: bool = False) -> list[Assessment]:
        return assess_in_windows(list(texts), partial(self._assess, explain, False), _WINDOW_WORDS)

    def assess_attributes(self, texts: Sequence[str], explain: bool = False) -> list[Assessment]:
        return assess_in_windows(list(texts), partial(self._assess, explain, True), _WINDOW_WORDS)

    def margins(self, texts: Sequence[str]) -> NDArray[np.float64]:
        """Each head's uncalibrated margin for each text's first window: what the rules are fitted to."""
        engine, texts = self._open(), list(texts)
        rows = [engine.tokenizer.windows(self._reveal(text).text)[0].ids for text in texts]
        readings = engine.read(rows, lambda index, reading: False)
        return np.array(list(map(head_margins, readings, self.fast_.predict_proba(texts)[:, 1])))

    def to_state(self) -> ModelState:
        settings = {
            "language": self.language,
            "encoder": self.adapter_.encoder,
            "revision": self.adapter_.revision,
            "rules": self.rules_.to_settings(),
            "labels": self.labels_._asdict(),
        }
        return ModelState(settings, self.adapter_.weights, {"fast": self.fast_})

    @classmethod
    def from_state(cls, state: ModelState) -> Self:
        settings, fast = state.settings, state.parts["fast"]
        assert isinstance(fast, FastClassifier)
        adapter = Adapter(settings["encoder"], settings["revision"], state.arrays)
        rules, labels = Rules.from_settings(settings["rules"]), Labels(**settings["labels"])
        return cls(settings["language"]).assemble(fast, adapter, rules, labels)

    def __sklearn_clone__(self) -> Self:
        # scikit-learn would clone `start` too, and so forget its training.
        return type(self)(**self.get_params(deep=False))

    def _open(self) -> Engine:
        with _OPENING:
            self._engine = self._engine or open_engine(self.adapter_)
            return self._engine

    def _reveal(self, text: str) -> Revealed:
        return shared_matcher(self.fast_.terms_, self.language).reveal(text)

    def _assess(self, explain: bool, with_attributes: bool, texts: list[str]) -> list[Assessment]:
        """For attributes, all layers read every text; its verdict still comes from where it was settled."""
        engine, rules, first = self._open(), self.rules_, self.fast_.assess(texts)
        matcher = shared_matcher(self.fast_.terms_, self.language)
        revealed = [matcher.reveal(text) for text in texts]
        cleared = [
            fast.score < rules.gate and not post.hits for fast, post in zip(first, revealed, strict=True)
        ]
        pieces = [
            (index, window)
            for index, post in enumerate(revealed)
            if with_attributes or not cleared[index]
            for window in engine.tokenizer.windows(post.text)
        ]
        readings = engine.read(
            [window.ids for _, window in pieces],
            lambda piece, read: not with_attributes and rules.is_settled(read, first[pieces[piece][0]].score),
        )
        parts: dict[int, list[tuple[int, Assessment]]] = {}
        for (index, window), reading in zip(pieces, readings, strict=True):
            found = first[index]._replace(flagged=False)
            if not cleared[index]:
                settled = rules.until_settled(reading, found.score)
                found = self._interpret(settled, rules.score(settled, found.score))
                if explain and (found.flagged or found.score >= _LEAST_EXPLAINED):
                    found = found._replace(spans=self._spans(revealed[index], window, settled))
            if with_attributes:
                found = found._replace(attributes={"toxicity": found.score} | self._attributes(reading))
            parts.setdefault(index, []).append((0, found))
        return [
            combine_windows(parts[index]) if index in parts else fast._replace(flagged=False)
            for index, fast in enumerate(first)
        ]

    def _interpret(self, reading: Reading, score: float) -> Assessment:
        logits = dict(zip(CATEGORIES, reading.outputs[-1][len(BINARY_OUTPUTS) :].tolist(), strict=True))
        category = max(self.labels_.categories, key=logits.__getitem__, default=None)
        return Assessment(score, score >= self.threshold_, category)

    def _attributes(self, reading: Reading) -> dict[str, float]:
        chances = sigmoid(reading.outputs[-1].astype(np.float64)).tolist()
        return {name: chances[BINARY_OUTPUTS.index(name)] for name in self.labels_.attributes}

    def _spans(self, post: Revealed, window: Window, reading: Reading) -> tuple[tuple[int, int], ...]:
        spans = marked_spans(post.text, window, reading, self.rules_.evidence_threshold)
        return merge_spans([post.original_span(start, end) for start, end in spans])
