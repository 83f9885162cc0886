"""Stores verdicts, and gives undecided posts the outcome that follows."""

from collections.abc import Sequence
from typing import NamedTuple

from django.dispatch import Signal

from moderation.curation.current import current_version
from moderation.posts import states
from moderation.posts.models import HoldReason, Label, Outcome, Policy, Post
from moderation.scoring.backlog import give_back
from moderation.scoring.models import Hit, Prediction
from moderation.scoring.scorer import Scorer, Verdict

# A new verdict may lift these; any other reason waits for a person.
OWN_REASONS = {"", HoldReason.FLAGGED, HoldReason.TERM, HoldReason.LANGUAGE, HoldReason.FAILED}

# Sent with `routed` and `policy` while the posts are locked. What a receiver changes on them is saved.
verdicts_routed = Signal()


class Routed(NamedTuple):
    post: Post
    verdict: Verdict
    # The verdict before this one; None if the text had none.
    was_flagged: bool | None


def store_verdicts(scored: Sequence[Post], verdicts: Sequence[Verdict], scorer: Scorer) -> None:
    by_revision = {post.revision_id: verdict for post, verdict in zip(scored, verdicts, strict=True)}
    predictions: list[Prediction] = []
    hits: list[Hit] = []
    with states.changing([post.pk for post in scored], "scoring") as locked:
        if current_version() != scorer.lexicon_version:
            # The terms changed meanwhile, and their refresh passes over posts that are not scored yet.
            give_back(list(scored), counted=False)
            return
        # Meanwhile a post may have been edited, or finished by another worker.
        posts = [post for post in locked if post.revision_id in by_revision and post.scoring_due_at]
        labels = Label.objects.in_bulk([post.label_id for post in posts if post.label_id])
        routed = [Routed(post, by_revision[post.revision_id], post.flagged) for post in posts]
        for post, verdict, _ in routed:
            post.label = labels.get(post.label_id)
            post.language, post.scoring_due_at, post.scoring_attempts = verdict.language, None, 0
            hits += (
                Hit(
                    revision_id=post.current_id,
                    lexicon_version_id=scorer.lexicon_version.pk,
                    **hit._asdict(),
                )
                for hit in verdict.hits
            )
            if verdict.version and (assessment := verdict.assessment):
                post.score, post.predicted_category = assessment.score, assessment.category or ""
                post.flagged = bool(verdict.hold_reason)
                predictions.append(
                    Prediction(
                        revision_id=post.current_id,
                        model_version_id=verdict.version.pk,
                        score=assessment.score,
                        flagged=assessment.flagged,
                        category=post.predicted_category,
                        spans=assessment.spans,
                        stand_in=verdict.stand_in,
                        awaits_rescoring=verdict.stand_in,
                    )
                )
            route(post, verdict.hold_reason, scorer.policy)
        Hit.objects.filter(revision__in=[post.revision_id for post in posts]).delete()
        Hit.objects.bulk_create(hits)
        Prediction.objects.bulk_create(predictions)
        verdicts_routed.send(Post, routed=routed, policy=scorer.policy)


def set_aside(failed: Post, policy: Policy) -> None:
    """Stop trying to score the post, and put it before a person instead."""
    with states.changing([failed.pk], "scoring") as posts:
        for post in posts:
            if post.revision_id == failed.revision_id:
                post.scoring_due_at = None
                route(post, HoldReason.FAILED, policy)


def route(post: Post, reason: str, policy: Policy) -> None:
    """`reason` is the verdict's reason to hold the post, if it has one. People's decisions stand."""
    if post.outcome in (Outcome.KEPT, Outcome.REMOVED):
        return
    if post.hold_reason == HoldReason.SPOT_CHECK and reason:
        states.hold(post, reason, policy)
    elif post.hold_reason == HoldReason.REPORTED:
        # A report asks for a person, but only the verdict holds a post back.
        post.outcome = Outcome.HELD if reason else Outcome.CLEARED
        if post.queue_at is None:
            states.queue(post, HoldReason.REPORTED, policy)
    elif post.hold_reason not in OWN_REASONS:
        if post.outcome == Outcome.PENDING:
            states.hold(post, post.hold_reason, policy)
    elif post.judgement and post.outcome != Outcome.HELD:
        # A post that came with a label has been judged; it is queued only on request, and never removed.
        states.close(post, Outcome.KEPT if reason or post.judgement.offensive else Outcome.CLEARED)
    elif reason:
        states.hold(post, reason, policy)
    elif not (post.judgement and post.judgement.offensive):
        # Otherwise it is held, and a model does not overrule the people who found it offensive.
        states.close(post, Outcome.CLEARED)
