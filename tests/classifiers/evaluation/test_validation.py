import numpy as np
import pytest

from classifiers.base import TextClassifier
from classifiers.evaluation.validation import cross_validate, hold_out
from classifiers.values import Assessment, ModelError

TEXTS = [f"post {number}" for number in range(300)]
LABELS = np.arange(300) % 5 == 0


class Memoriser(TextClassifier):
    """Flags exactly the texts that it was trained on."""

    def fit(self, texts, y, categories=None):
        self.seen_ = set(texts)
        return self

    def assess(self, texts, explain=False):
        return [Assessment(int(text.split()[1]) / 300, text in self.seen_) for text in texts]


def test_no_post_is_scored_by_a_model_that_saw_it_or_a_copy():
    found = cross_validate(Memoriser(), TEXTS * 2, np.tile(LABELS, 2), folds=5)
    assert not found.flagged.any()
    assert found.scores == pytest.approx(np.tile(np.arange(300) / 300, 2))


def test_hold_outs_mix_unseen_posts_at_each_class_ratio():
    found = hold_out(Memoriser(), TEXTS, LABELS)
    assert {ratio: each.confusion for ratio, each in found.metrics_by_ratio().items()} == {
        1: [[12, 0], [12, 0]],
        2: [[24, 0], [12, 0]],
        4: [[48, 0], [12, 0]],
    }
    mixed = found.at_class_ratio(2)
    assert mixed.scores == pytest.approx(mixed.rows / 300)


def test_too_few_posts_of_a_class_names_the_cause():
    with pytest.raises(ModelError, match="3 offensive ones and 12 others"):
        cross_validate(Memoriser(), TEXTS[:15], LABELS[:15], folds=10)
