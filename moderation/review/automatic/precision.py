"""What automatic removal above a score would have done to the posts that people have judged."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from classifiers.quality.rates import Estimate, positive_share
from moderation.posts.models import Policy, Post
from moderation.posts.queries import highest_post_id
from moderation.review.automatic.removing import kept_categories
from moderation.review.spot_checks.rates import OFFENSIVE, flagged_strata, without_imported_labels
from moderation.scoring.encoders import active_versions
from moderation.scoring.models import Hit, ModelVersion, Prediction

# With fewer, even a perfect record leaves a precision of 83% possible.
LEAST_JUDGED = 20
LATEST_POSTS = 100_000


class Measurement(NamedTuple):
    version: ModelVersion
    posts: int
    # The share of them that people would remove too.
    precision: Estimate | None

    @property
    def suffices(self) -> bool:
        return self.precision is not None and self.precision.judged >= LEAST_JUDGED


def measure(threshold: float, policy: Policy) -> list[Measurement]:
    """For each language's active model."""
    kept = kept_categories(policy)
    newest = highest_post_id()
    posts = Post.objects.filter(pk__range=(newest - LATEST_POSTS, newest), score__gte=threshold)
    always_flagged = Hit.objects.filter(revision=OuterRef("revision"), always_flag=True)
    posts = without_imported_labels(
        posts.exclude(predicted_category__in=kept).filter(~Exists(always_flagged))
    )
    measurements = []
    for version in (version for version in active_versions() if not version.is_word_list):
        own = Prediction.objects.filter(revision=OuterRef("revision"), model_version=version, flagged=True)
        strata = flagged_strata(posts.filter(Exists(own)), OFFENSIVE & ~Q(label__category__in=kept))
        measurements.append(Measurement(version, sum(each.size for each in strata), positive_share(strata)))
    return measurements
