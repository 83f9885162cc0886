"""Labels for the shipped models' `severe_toxicity` head, which no corpus has."""

from pathlib import Path

from classifiers.starter.default.encoders import ENCODERS
from classifiers.starter.default.rounds import LEARNING_RATES, round_lessons
from classifiers.transformer import hub


def severity_labels(data: Path, language: str) -> dict[str, float]:
    """Offensive texts, each with the probability that the default model learns for it."""
    last_round = len(LEARNING_RATES[language]) - 1
    return {
        lesson.text: lesson.targets["severe_toxicity"]
        for lesson in round_lessons(data, language, hub.fetch(*ENCODERS[language]), last_round)
        if lesson.offensive and "severe_toxicity" in lesson.targets
    }
