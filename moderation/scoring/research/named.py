"""Languages and models as a command's options name them."""

import re
from typing import TYPE_CHECKING

from classifiers.values import ModelError, Progress
from moderation.scoring.catalogue import languages_of, named_version, warm_model

if TYPE_CHECKING:
    from classifiers.base import TextClassifier


def check_language(language: str) -> None:
    if not re.fullmatch(r"[a-z]{2,3}", language):
        raise ModelError(f"{language!r} is not a language code. Give one such as en or de.")


def named_model(name: str, language: str, downloads: Progress) -> "TextClassifier":
    languages = languages_of(name)
    if (version := named_version(name, language)) is None:
        raise ModelError(f"The model {name!r} is for {', '.join(languages)}, not for {language!r}.")
    model = warm_model(version)
    model.prepare(downloads)
    return model
