"""A language's versions, as the pages show them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db.models import Q, QuerySet

from classifiers.starter import starter_languages
from moderation.scoring.catalogue import BUILT_IN, has_files, is_shipped, named_version
from moderation.scoring.models import Comparison, ModelVersion


class Row(NamedTuple):
    version: ModelVersion
    is_active: bool
    usable: bool
    # A built-in model that this release has replaced.
    outdated: bool
    # The latest one, which may be with a model that is no longer active.
    comparison: Comparison | None


def model_languages(label_counts: Mapping[str, Counter[bool]]) -> list[str]:
    """Those that have a model, or labels of both classes to train one on."""
    languages = {code for code, classes in label_counts.items() if code and len(classes) == 2}
    languages.update(starter_languages("fast"), ModelVersion.objects.values_list("language", flat=True))
    return sorted(languages, key=lambda code: (code != "en", code))


def versions_of(language: str) -> QuerySet[ModelVersion]:
    """Newest first, with this release's built-in models. The word list counts once, whatever its edits."""
    shipped = [version.pk for name in BUILT_IN if (version := named_version(name, language))]
    versions = ModelVersion.objects.filter(~Q(built_in=True, name="lexicon") | Q(pk__in=shipped))
    return versions.filter(language=language).order_by("built_in", "-pk")


def rows_of(versions: Sequence[ModelVersion], active: ModelVersion | None) -> list[Row]:
    comparisons = Comparison.objects.filter(candidate__in=versions).defer("differences")
    latest = {each.candidate_id: each for each in comparisons.select_related("current").order_by("pk")}
    return [
        Row(each, each == active, has_files(each), is_outdated(each), latest.get(each.pk))
        for each in versions
    ]


def is_outdated(version: ModelVersion) -> bool:
    return version.built_in and not version.is_word_list and not is_shipped(version)
