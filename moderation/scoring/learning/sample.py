"""A candidate for a demo site, from labels that come with the sample posts."""

from classifiers.values import Example, Progress
from moderation.posts.queries import labelled_posts
from moderation.scoring.learning.comparing import compare_with_active
from moderation.scoring.learning.labels import Labelled
from moderation.scoring.learning.training import train_version
from moderation.scoring.models import ModelVersion

NAME = "sample"


def train_and_compare(language: str, source: str, progress: Progress) -> None:
    """Every second post of each class is held out, or there would be too few to show."""
    rows = labelled_posts().filter(source=source, language=language).order_by("label__offensive", "pk")
    columns = ("label__revision", "label__revision__text", "label__offensive")
    posts = [Labelled(pk, Example(text, offensive)) for pk, text, offensive in rows.values_list(*columns)]
    if not posts:
        return
    version = ModelVersion.objects.filter(language=language, details__sample=True).first()
    if version is None:
        examples = [each.example for each in posts[::2]]
        version = train_version(None, NAME, language, "fast", progress, examples, "fast", {"sample": True})
    compare_with_active(version, progress, posts[1::2])
