"""Lets a candidate and the active model score the hold-out, and stores how they did."""

from collections.abc import Sequence

from classifiers.values import Assessment, Progress
from lexicon.messages import translated
from moderation.posts.policy import current_policy
from moderation.scoring.catalogue import active_version, named_version, warm_model
from moderation.scoring.learning.labels import Labelled, held_out_posts
from moderation.scoring.learning.training import learnt_by
from moderation.scoring.models import Comparison, ModelVersion

BATCH = 100


def compare_with_active(
    candidate: ModelVersion, progress: Progress, sample: Sequence[Labelled] | None = None
) -> Comparison | None:
    """None if there is no other model to compare with. `sample` takes the place of the site's hold-out."""
    from classifiers.comparison import compare, fair_posts

    current = active_version(candidate.language)
    if current is None or current == candidate:
        return None
    current = working_version(current, progress)
    progress(0, 1, translated("Reading the hold-out"))
    held_out = held_out_posts(candidate.language) if sample is None else sample
    fair = fair_posts([each.example.text for each in held_out], learnt_by(candidate, current))
    posts = [held_out[place] for place in fair]
    texts, truth = [each.example.text for each in posts], [each.example.offensive for each in posts]
    new, old = assess(candidate, texts, progress), assess(current, texts, progress)
    finding, measures = compare(truth, [each.flagged for each in new], [each.flagged for each in old])
    return Comparison.objects.create(
        candidate=candidate,
        current=current,
        posts=len(posts),
        offensive=sum(truth),
        left_out=len(held_out) - len(posts),
        finding=finding,
        measures={
            name: {part: value._asdict() for part, value in measure._asdict().items()}
            for name, measure in measures.items()
        },
        differences={
            post.revision_id: {
                "offensive": post.example.offensive,
                "flagged": first.flagged,
                "candidate": first.score,
                "current": second.score,
            }
            for post, first, second in zip(posts, new, old, strict=True)
            if first.flagged != second.flagged
        },
        sample=sample is not None,
    )


def working_version(active: ModelVersion, progress: Progress) -> ModelVersion:
    """The active model, or the fast one that stands in for it while its encoder cannot be had."""
    from classifiers.transformer.hub import EncoderUnavailable

    try:
        warm_model(active).prepare(progress)
    except EncoderUnavailable:
        if stand_in := named_version("fast", active.language):
            return stand_in
        raise
    return active


def assess(version: ModelVersion, texts: list[str], progress: Progress) -> list[Assessment]:
    """With the verdicts that the model would give on this site."""
    model, policy = warm_model(version), current_policy()
    model.prepare(progress)
    assessments: list[Assessment] = []
    for done in range(0, len(texts), BATCH):
        progress(done, len(texts), translated("Scoring the hold-out with {model}", model=version))
        assessments += model.assess(texts[done : done + BATCH])
    if policy.threshold is None:
        return assessments
    return [each._replace(flagged=each.score >= policy.threshold) for each in assessments]
