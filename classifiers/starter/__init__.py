"""The models that ship with Flagdesk. Importing this loads no heavy library."""

from pathlib import Path

from classifiers.values import ModelError

STARTER_ROOT = Path(__file__).parent


def starter_folder(name: str, language: str) -> Path:
    """The folder of the shipped model `name` (`fast` or `default`), for `storage.load_model`."""
    if language not in starter_languages(name):
        raise ModelError(f"Flagdesk ships no {name!r} model for the language {language!r}.")
    return STARTER_ROOT / name / language


def starter_languages(name: str) -> list[str]:
    return sorted(manifest.parent.name for manifest in (STARTER_ROOT / name).glob("*/model.json"))
