"""A term alone never removes a post, whichever way it got into the score."""

from moderation.scoring.catalogue import warm_model
from moderation.scoring.scorer import Verdict


def rests_on_terms(text: str, verdict: Verdict, threshold: float) -> bool:
    from classifiers.fast.model import FastClassifier

    if not verdict.hits:
        return False
    if (
        verdict.version is None
        or verdict.version.is_word_list
        or any(hit.always_flag for hit in verdict.hits)
    ):
        return True
    marked = {position for hit in verdict.hits for position in range(hit.start, hit.end)}
    if not any(character.isalnum() for position, character in enumerate(text) if position not in marked):
        return True
    model = warm_model(verdict.version)
    if isinstance(model, FastClassifier):
        # It also scores each strong hit by itself; here only the whole text counts.
        return bool(model.calibration_.probabilities(model.decision_function([text]))[0] < threshold)
    return False
