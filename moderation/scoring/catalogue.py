"""Finding, storing and loading model versions."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from classifiers.starter import starter_folder, starter_languages
from classifiers.storage import fingerprint, load_model, save_model
from classifiers.values import ModelError
from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.accounts.refusals import Conflict, Refusal
from moderation.curation.current import current_terms, current_version
from moderation.posts.models import HoldReason, Post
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
    identity: dict[str, Any] = {"name": name, "language": language, "fingerprint": mark, "built_in": True}
    return ModelVersion.objects.get_or_create(**identity)[0]


def active_version(language: str) -> ModelVersion | None:
    """The model that scores this language's posts, if there is one."""
    choice = current_activation(language)
    if choice and choice.version.is_word_list:
        return named_version("lexicon", language)
    return choice.version if choice else None


def current_activation(language: str) -> Activation | None:
    """The first use of the starting model is recorded too, so that an upgrade does not replace it."""
    start = Activation.Cause.START
    choices = Activation.objects.filter(
        ~Q(cause=start) | Q(version__name=settings.STARTING_MODEL), version__language=language
    )
    choice = choices.select_related("version").order_by("pk").last()
    if choice is None and (version := named_version(settings.STARTING_MODEL, language)):
        keep_files(version)
        return Activation.objects.get_or_create(version=version, cause=start)[0]
    return choice


@lru_cache
def shipped_fingerprint(name: str, language: str) -> str:
    return fingerprint(starter_folder(name, language))


def is_shipped(version: ModelVersion) -> bool:
    """Whether this very release brings the model's files."""
    return (
        version.built_in
        and version.language in starter_languages(version.name)
        and version.fingerprint == shipped_fingerprint(version.name, version.language)
    )


def own_folder(version: ModelVersion) -> Path:
    return Path(settings.FLAGDESK_HOME, "models", version.fingerprint)


def folder_of(version: ModelVersion) -> Path:
    if not own_folder(version).exists() and is_shipped(version):
        return starter_folder(version.name, version.language)
    return own_folder(version)


def has_files(version: ModelVersion) -> bool:
    return version.is_word_list or folder_of(version).exists()


def keep_files(version: ModelVersion) -> None:
    """Copy a shipped model to where backups include it and upgrades leave it alone."""
    if (source := folder_of(version)) != own_folder(version):
        with drafting(version) as draft:
            shutil.copytree(source, draft, copy_function=shutil.copyfile)
            for card in cards_in(source):
                shutil.copyfile(card, draft / card.name)


def cards_in(folder: Path) -> list[Path]:
    """A shipped model's languages may share one card, in the folder above theirs."""
    return sorted(folder.glob("*.md")) or sorted(folder.parent.glob("*.md"))


@contextmanager
def drafting(version: ModelVersion) -> Iterator[Path]:
    """A place to write the version's files, which become its folder only when they are all on disk."""
    models_folder = settings.FLAGDESK_HOME / "models"
    models_folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=models_folder) as scratch:
        draft = Path(scratch, "model")
        yield draft
        for path in filter(Path.is_file, draft.rglob("*")):
            with path.open("ab") as file:
                os.fsync(file.fileno())
        try:
            draft.rename(own_folder(version))
        except OSError:
            # The same model may be there already.
            if not own_folder(version).exists():
                raise


def warm_model(version: ModelVersion) -> "TextClassifier":
    if version.is_word_list:
        return word_list_model(version.language, version.created_at)
    return stored_model(folder_of(version))


@lru_cache(maxsize=6)
def stored_model(folder: Path) -> "TextClassifier":
    return load_model(folder)


@lru_cache(maxsize=2)
def word_list_model(language: str, made_at: datetime) -> "TextClassifier":
    """Kept by time, because a restored backup can give a version's number to other terms."""
    from classifiers.word_list import WordListClassifier

    return WordListClassifier(terms=current_terms(language), language=language)


def check_name(name: str) -> None:
    if name in BUILT_IN:
        raise ModelError(f"{name!r} is the name of a built-in model. Choose another.")
    if not 0 < len(name) <= 100:
        raise ModelError("A model's name needs 1 to 100 characters.")


def store_model(
    actor: User | None,
    model: "TextClassifier",
    name: str,
    language: str,
    add_files: Callable[[Path], None] = lambda folder: None,
    **fields: Any,
) -> ModelVersion:
    """Keep a trained model under a name. `fields` are further fields of its version."""
    check_name(name)
    version = ModelVersion(name=name, language=language, created_by=actor, **fields)
    with drafting(version) as draft:
        save_model(model, draft)
        version.fingerprint = fingerprint(draft)
        add_files(draft)
    add_model_version(actor, version)
    return version


@action(Role.ADMIN)
def add_model_version(actor: User | None, version: ModelVersion) -> None:
    version.save()
    audit(actor, "add_model_version", version)


@action(Role.ADMIN)
def activate_model(actor: User | None, version: ModelVersion, automatic: bool = False) -> None:
    """Workers take it up with their next batch."""
    previous = current_activation(version.language)
    if previous is None or active_version(version.language) != version:
        cause = Activation.Cause.AUTOMATIC if automatic else Activation.Cause.PROMOTED
        put_to_work(Activation(version=version, cause=cause, previous=previous, created_by=actor))
        audit(actor, "activate_model", version, automatic=automatic)


@action(Role.ADMIN)
def roll_back_model(actor: User | None, undone: Activation) -> ModelVersion:
    """Return to the model before this activation, which must still be the language's latest."""
    if undone != current_activation(undone.version.language):
        raise Conflict(_("The active model has changed meanwhile, so nothing was rolled back."))
    if (earlier := undone.previous) is None:
        raise Refusal(_("There is no earlier model to roll back to."))
    cause = Activation.Cause.ROLLED_BACK
    put_to_work(Activation(version=earlier.version, cause=cause, previous=earlier.previous, created_by=actor))
    audit(actor, "roll_back_model", earlier.version, undone=str(undone.version))
    return earlier.version


def put_to_work(activation: Activation) -> None:
    if not has_files(activation.version):
        raise Refusal(
            _("The files of %(model)s are gone, so it cannot score.") % {"model": activation.version}
        )
    keep_files(activation.version)
    activation.save()
    if activation.previous is None:
        # These posts have had no model so far.
        waiting = Post.objects.filter(hold_reason=HoldReason.LANGUAGE, language=activation.version.language)
        waiting.update(scoring_due_at=timezone.now())
