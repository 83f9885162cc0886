"""The cascade classifier."""

import threading
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from classifiers.base import TextClassifier
from classifiers.calibration import sigmoid
from classifiers.cascade.evidence import marked_spans
from classifiers.cascade.rules import Rules, Survey, head_margins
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
        self._matcher = shared_matcher(fast.terms_, self.language)
        self._engine: Engine | None = None
        return self.follow(rules)

    def follow(self, rules: Rules) -> Self:
        self.rules_, self.threshold_ = rules, rules.threshold
        return self

    def needs_download(self) -> bool:
        return self._engine is None and not self.adapter_.is_prepared()

    def prepare(self, progress: Progress | None = None) -> None:
        self.adapter_.prepare(progress)

    def assess(self, texts: Sequence[str], explain: bool = False) -> list[Assessment]:
        return assess_in_windows(list(texts), partial(self._assess, explain, False), _WINDOW_WORDS)

    def assess_attributes(self, texts: Sequence[str], explain: bool = False) -> list[Assessment]:
        return assess_in_windows(list(texts), partial(self._assess, explain, True), _WINDOW_WORDS)

    def survey(self, texts: Sequence[str]) -> Survey:
        """What every tier makes of each text's first window: the rules are fitted to this."""
        engine, revealed = self._open(), self._matcher.reveal_all(texts)
        windows = [engine.tokenizer.windows(post.text)[0] for post in revealed]
        readings = engine.read([window.ids for window in windows], lambda index, reading: False)
        fast_scores = self.fast_.predict_proba(texts)[:, 1]
        margins = np.array(list(map(head_margins, readings, fast_scores)))
        return Survey(fast_scores, np.array([bool(post.hits) for post in revealed]), margins)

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

    def _assess(self, explain: bool, read_all: bool, texts: list[str]) -> list[Assessment]:
        """With `read_all`, a text that the gate clears is read up to the first head, for its attributes."""
        engine, rules = self._open(), self.rules_
        first, revealed = self.fast_.assess(texts), self._matcher.reveal_all(texts)
        cleared = [
            each.score < rules.gate and not post.hits for each, post in zip(first, revealed, strict=True)
        ]
        pieces = [
            (index, window)
            for index, post in enumerate(revealed)
            if read_all or not cleared[index]
            for window in engine.tokenizer.windows(post.text)
        ]

        def is_settled(piece: int, reading: Reading) -> bool:
            index = pieces[piece][0]
            return cleared[index] or rules.is_settled(reading, first[index].score)

        parts: dict[int, list[tuple[int, Assessment]]] = {}
        readings = engine.read([window.ids for _, window in pieces], is_settled)
        for (index, window), reading in zip(pieces, readings, strict=True):
            found = first[index]._replace(flagged=False)
            if not cleared[index]:
                score = rules.score(reading, found.score)
                found = Assessment(score, score >= self.threshold_, self._category(reading))
                if explain and (found.flagged or score >= _LEAST_EXPLAINED):
                    found = found._replace(spans=self._spans(revealed[index], window, reading))
            if read_all:
                found = found._replace(attributes={"toxicity": found.score} | self._attributes(reading))
            parts.setdefault(index, []).append((0, found))
        return [
            combine_windows(parts[index]) if index in parts else each._replace(flagged=False)
            for index, each in enumerate(first)
        ]

    def _category(self, reading: Reading) -> str | None:
        shifted = reading.outputs[-1][len(BINARY_OUTPUTS) :] + np.array(self.rules_.category_shifts)
        logits = dict(zip(CATEGORIES, shifted.tolist(), strict=True))
        return max(self.labels_.categories, key=logits.__getitem__, default=None)

    def _attributes(self, reading: Reading) -> dict[str, float]:
        chances = sigmoid(reading.outputs[-1].astype(np.float64)).tolist()
        return {name: chances[BINARY_OUTPUTS.index(name)] for name in self.labels_.attributes}

    def _spans(self, post: Revealed, window: Window, reading: Reading) -> tuple[tuple[int, int], ...]:
        spans = marked_spans(post.text, window, reading, self.rules_.evidence_threshold)
        return merge_spans([post.original_span(start, end) for start, end in spans])
