"""Chooses a shipped model's calibration, gate and early exits, on posts that it was not trained on."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from classifiers.calibration import best_threshold
from classifiers.cascade.rules import Exit, Rules, Survey
from classifiers.corpora import is_validation, load_corpus
from classifiers.starter.sentences import written_sentences
from classifiers.values import Example

# The corpora that draw the line where Flagdesk does.
_TWEETS = {"en": ("olid",), "de": ("germeval2018", "germeval2019")}
_OTHERS = {"en": "md_agreement", "de": "gahd"}
# Of the posts that the last head flags, the gate and each early head may clear this share; and the reverse.
_MISSED = 0.01
_WRONGLY_FLAGGED = 0.004
_HIGHEST_LOW, _LOWEST_HIGH = 0.3, 0.75
# The best of a few values on the validation split of Toxic Spans.
_EVIDENCE_THRESHOLD = 0.6
# Abuse is chosen too often. Lifting profanity further would let insults with a swear word pass as profanity.
_CATEGORY_SHIFTS = (0.4, 0.4, 0.0, 0.4)


def validation_sets(data: Path, language: str) -> dict[str, list[Example]]:
    written = [each for each in written_sentences(language, fills=6) if is_validation(each.line)]
    return {
        "tweets": [each for name in _TWEETS[language] for each in load_corpus(data, name, "validation")],
        "others": load_corpus(data, _OTHERS[language], "validation")[:600],
        "written": [Example(each.text, each.offensive, each.category) for each in written],
    }


def choose_rules(sets: Mapping[str, list[Example]], surveys: Mapping[str, Survey]) -> Rules:
    """The tweets calibrate, all sets choose the threshold, and the hardest set bounds each shortcut."""
    labels = {name: [each.offensive for each in examples] for name, examples in sets.items()}
    margins = surveys["tweets"].margins
    rules = Rules([Exit()] * margins.shape[1]).calibrated(margins, labels["tweets"])
    last_scores = rules.exits[-1].scores(np.concatenate([surveys[name].margins[:, -1] for name in sets]))
    rules = rules._replace(threshold=best_threshold(last_scores, np.concatenate(list(labels.values()))))
    verdicts = [(s, rules.exits[-1].scores(s.margins[:, -1]) >= rules.threshold) for s in surveys.values()]
    exits = list(rules.exits)
    for head, early in enumerate(rules.exits[:-1]):
        scores = [(early.scores(survey.margins[:, head]), flagged) for survey, flagged in verdicts]
        low = min(_HIGHEST_LOW, *(np.quantile(each[flagged], _MISSED) for each, flagged in scores))
        high = max(
            _LOWEST_HIGH, *(np.quantile(each[~flagged], 1 - _WRONGLY_FLAGGED) for each, flagged in scores)
        )
        exits[head] = early._replace(low=round(float(low), 3), high=round(float(high), 3))
    gate = min(
        np.quantile(np.where(s.has_hit, 1, s.fast_scores)[flagged], _MISSED) for s, flagged in verdicts
    )
    return Rules(exits, rules.threshold, round(float(gate), 3), _EVIDENCE_THRESHOLD, _CATEGORY_SHIFTS)
