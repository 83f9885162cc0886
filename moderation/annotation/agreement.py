"""How far people agree on offensive or not, and how reliable each of them is."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Q, QuerySet

from classifiers.quality.values import Agreement, PairAgreement
from classifiers.quality.values import Vote as Rating
from moderation.accounts.models import User
from moderation.annotation.blindness import standing_votes
from moderation.annotation.models import Dispute, Vote
from moderation.posts.models import Policy, Post

# Keeps a page within a second.
MOST_VOTES = 40_000
VOTED_ON = (Dispute.Status.SPLIT, Dispute.Status.AGREED, Dispute.Status.ADJUDICATED)


class AnnotatorRow(NamedTuple):
    name: str
    votes: int
    accuracy: float
    # The shares of offensive and of other posts that the person recognises; None if nobody saw any.
    sensitivity: float | None
    specificity: float | None


@dataclass
class AgreementReport:
    pool: Vote.Pool
    overall: Agreement
    # Whether older posts were left out.
    is_cut: bool
    # Those who share most posts come first.
    pairs: list[PairAgreement] = field(default_factory=list)
    # The most reliable come first.
    annotators: list[AnnotatorRow] = field(default_factory=list)
    # Moderators who count in every figure, but are not listed.
    unnamed: int = 0


def agreement_report(
    pool: Vote.Pool, policy: Policy, details: bool = True, posts: QuerySet[Post] | None = None
) -> AgreementReport:
    """Over the newest posts, without "cannot tell". `details` adds pairs and annotators."""
    from classifiers.quality.agreement import krippendorff_alpha, pairwise_kappa
    from classifiers.quality.reliability import dawid_skene

    among = Q() if posts is None else Q(revision__post__in=posts)
    votes = standing_votes().filter(among, pool=pool, offensive__isnull=False).order_by("-revision")
    rows = votes.values_list("revision", "user", "name", "offensive")[:MOST_VOTES]
    # A user is known by a number and an imported annotator by a name, so the two never collide.
    ratings = [Rating(revision, user or name, offensive) for revision, user, name, offensive in rows]
    decisions = checked_decisions(among) if pool == Vote.Pool.RANDOM else []
    is_cut = len(ratings) == MOST_VOTES
    ratings += decisions
    report = AgreementReport(pool, krippendorff_alpha(ratings), is_cut)
    if not details:
        return report

    names = shown_names(ratings, {decision.annotator for decision in decisions}, policy)
    report.pairs = [
        PairAgreement(names[first], names[second], kappa, same_share, posts)
        for first, second, kappa, same_share, posts in pairwise_kappa(ratings)
        if first in names and second in names
    ]
    for each in dawid_skene(ratings).annotators:
        if each.annotator in names:
            rates = (each.confusion.get(label, {}).get(label) for label in (True, False))
            report.annotators.append(AnnotatorRow(names[each.annotator], each.votes, each.accuracy, *rates))
        else:
            report.unnamed += 1
    return report


def checked_decisions(among: Q) -> list[Rating]:
    """A double-checked decision is compared with the votes as one more opinion."""
    checks = Dispute.objects.filter(
        among,
        reason=Dispute.Reason.DOUBLE_CHECK,
        status__in=VOTED_ON,
        label__created_by__isnull=False,
    ).order_by("-pk")
    rows = checks.values_list("revision", "label__created_by", "label__offensive")[:MOST_VOTES]
    return [Rating(*row) for row in rows]


def shown_names(ratings: list[Rating], deciders: set[Hashable], policy: Policy) -> dict[Hashable, str]:
    names: dict[Hashable, str] = {
        each.annotator: each.annotator for each in ratings if isinstance(each.annotator, str)
    }
    for user in User.objects.all():
        if policy.name_moderators or not (user.is_moderator or user.pk in deciders):
            names[user.pk] = user.username
    return names
