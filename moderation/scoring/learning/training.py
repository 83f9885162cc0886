"""Trains a model and keeps it as a version. The Models page and `flagdesk train` both come through here."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from django.conf import settings

from classifiers import recipes
from classifiers.starter import starter_folder, starter_languages
from classifiers.storage import read_manifest
from classifiers.values import Example, ModelError, Progress
from lexicon.messages import translated
from moderation.accounts.models import User
from moderation.scoring.catalogue import active_version, named_version, own_folder, store_model
from moderation.scoring.learning.labels import training_examples
from moderation.scoring.models import ModelVersion
from moderation.scoring.research.named import named_model

if TYPE_CHECKING:
    from classifiers.base import TextClassifier
    from classifiers.comparison import Keys

LEARNT = "learnt.npy"


def stored_examples(language: str, recipe: str) -> list[Example]:
    """The labels that a site's own model may learn, if they are enough."""
    examples = training_examples(language, recipe)
    try:
        recipes.check_examples(examples)
    except ModelError as error:
        raise ModelError(
            translated(
                "{cause} This counts the stored labels in {language}, less the fifth that is held "
                "out for comparisons. Decide or import more posts.",
                cause=error,
                language=repr(language),
            )
        ) from error
    return examples


def train_version(
    actor: User | None,
    name: str,
    language: str,
    recipe: str,
    progress: Progress,
    examples: Sequence[Example] | None = None,
    start: str | None = None,
    details: dict[str, Any] | None = None,
    **options: Any,
) -> ModelVersion:
    """Without `examples`, it goes on from the shipped model with the stored labels."""
    if examples is None:
        progress(0, 1, translated("Reading the labels"))
        examples = stored_examples(language, recipe)
        progress(
            1,
            1,
            translated(
                "Read {count} labels in {language}, leaving out the hold-out",
                count=len(examples),
                language=repr(language),
            ),
        )
        if recipe == "fast" and language in starter_languages("fast"):
            start = start or "fast"
    origin = named_version(start, language) if start else None
    if start:
        options["start"] = named_model(start, language, progress)
    model = recipes.train(recipe, examples, language, progress, **options)
    texts = [example.text for example in (*examples, *options.get("validation", ()))]
    counts = {"posts": len(examples), "offensive": sum(example.offensive for example in examples)}
    return keep_trained(actor, model, name, language, recipe, texts, counts | (details or {}), origin)


def keep_trained(
    actor: User | None,
    model: "TextClassifier",
    name: str,
    language: str,
    recipe: str,
    texts: Sequence[str],
    details: dict[str, Any],
    start: ModelVersion | None = None,
) -> ModelVersion:
    """Store the model with checksums of what it and its `start` have learnt, for fair comparisons."""
    import numpy as np

    from classifiers.comparison import learnt_keys

    keys = learnt_keys(texts, learnt_by(start) if start else ())
    details = details | ({"start": str(start)} if start else {})
    return store_model(
        actor, model, name, language, lambda to: np.save(to / LEARNT, keys), recipe=recipe, details=details
    )


def learnt_by(*versions: ModelVersion) -> list["Keys"]:
    """Built-in and hub models have no such record."""
    import numpy as np

    paths = [own_folder(version) / LEARNT for version in versions]
    return [np.load(path, mmap_mode="r") for path in paths if path.exists()]


def best_recipe(language: str, progress: Progress) -> str:
    """`default` where the site uses encoders and can get the shipped one; else `fast`."""
    from classifiers.transformer import hub

    active = active_version(language)
    uses_encoders = "default" in (settings.STARTING_MODEL, active and (active.recipe or active.name))
    if not uses_encoders or language not in starter_languages("default"):
        return "fast"
    shipped = read_manifest(starter_folder("default", language))["settings"]
    try:
        hub.fetch(shipped["encoder"], shipped["revision"], progress)
    except hub.EncoderUnavailable:
        return "fast"
    return "default"
