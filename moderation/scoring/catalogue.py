"""Finding, storing and loading model versions."""

import tempfile
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.conf import settings

from classifiers.starter import starter_folder, starter_languages
from classifiers.storage import fingerprint, load_model, save_model
from classifiers.values import ModelError
from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.curation.current import current_terms, current_version
from moderation.scoring.models import Activation, ModelVersion

if TYPE_CHECKING:
    from classifiers.base import TextClassifier

BUILT_IN = ("default", "fast", "lexicon")


def languages_of(name: str) -> list[str]:
    """The languages that a model of this name exists for."""
    if name in BUILT_IN:
        return starter_languages("fast")
    versions = ModelVersion.objects.filter(built_in=False)
    if languages := sorted(set(versions.filter(name=name).values_list("language", flat=True))):
        return languages
    known = [*BUILT_IN, *sorted(set(versions.values_list("name", flat=True)))]
    raise ModelError(f"There is no model named {name!r}. Choose one of: {', '.join(known)}.")


def named_version(name: str, language: str) -> ModelVersion | None:
    if name not in BUILT_IN:
        return ModelVersion.objects.filter(name=name, language=language).order_by("pk").last()
    if language not in languages_of(name):
        return None
    # The lexicon's files are the site's terms.
    mark = f"v{current_version().pk}" if name == "lexicon" else shipped_fingerprint(name, language)
    identity = {"name": name, "language": language, "fingerprint": mark, "built_in": True}
    return ModelVersion.objects.get_or_create(**identity)[0]


def active_version(language: str) -> ModelVersion | None:
    """The model that scores this language's posts, if there is one."""
    choice = (
        Activation.objects.filter(version__language=language).select_related("version").order_by("pk").last()
    )
    if choice is None:
        return named_version(settings.STARTING_MODEL, language)
    # Choosing a built-in model means the one that this release ships.
    return named_version(choice.version.name, language) if choice.version.built_in else choice.version


@lru_cache
def shipped_fingerprint(name: str, language: str) -> str:
    return fingerprint(starter_folder(name, language))


def folder_of(version: ModelVersion) -> Path:
    if version.built_in:
        return starter_folder(version.name, version.language)
    return Path(settings.FLAGDESK_HOME, "models", version.fingerprint)


def warm_model(version: ModelVersion) -> "TextClassifier":
    if version.built_in and version.name == "lexicon":
        return word_list_model(version.language, version.fingerprint)
    return stored_model(folder_of(version))


@lru_cache(maxsize=6)
def stored_model(folder: Path) -> "TextClassifier":
    return load_model(folder)


@lru_cache(maxsize=2)
def word_list_model(language: str, lexicon_version: str) -> "TextClassifier":
    from classifiers.word_list import WordListClassifier

    return WordListClassifier(terms=current_terms(language), language=language)


def check_name(name: str) -> None:
    if name in BUILT_IN:
        raise ModelError(f"{name!r} is the name of a built-in model. Choose another.")
    if not 0 < len(name) <= 100:
        raise ModelError("A model's name needs 1 to 100 characters.")


def store_model(
    actor: User | None, model: "TextClassifier", name: str, language: str, **fields: Any
) -> ModelVersion:
    """Keep a trained model under a name. `fields` are further fields of its version."""
    check_name(name)
    version = ModelVersion(name=name, language=language, created_by=actor, **fields)
    models_folder = settings.FLAGDESK_HOME / "models"
    models_folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=models_folder) as scratch:
        draft = Path(scratch, "model")
        save_model(model, draft)
        version.fingerprint = fingerprint(draft)
        if not folder_of(version).exists():
            draft.rename(folder_of(version))
    add_model_version(actor, version)
    return version


@action(Role.ADMIN)
def add_model_version(actor: User | None, version: ModelVersion) -> None:
    version.save()
    audit(actor, "add_model_version", version)


@action(Role.ADMIN)
def activate_model(actor: User | None, version: ModelVersion) -> None:
    """Workers take it up with their next batch."""
    Activation.objects.create(version=version, created_by=actor)
    audit(actor, "activate_model", version)
