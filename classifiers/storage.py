"""Models on disk: a folder with `model.json` and `weights.safetensors`, and a subfolder per nested model.

Importing this loads no heavy library; a model's module is imported when one of its kind is loaded.
"""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from classifiers.values import ModelError
from lexicon.messages import translated
from lexicon.normalise import VERSION as NORMALISER_VERSION

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from classifiers.base import TextClassifier

FORMAT_VERSION = 1
MANIFEST = "model.json"
WEIGHTS = "weights.safetensors"

# A stored model names its kind, never a class, so a model file cannot make us run arbitrary code.
KINDS = {
    "cascade": "classifiers.cascade.model:CascadeClassifier",
    "fast": "classifiers.fast.model:FastClassifier",
    "haua": "classifiers.haua.model:HauaClassifier",
    "hitachi": "classifiers.hitachi.model:HitachiClassifier",
    "hub": "classifiers.transformer.named:NamedClassifier",
    "sequence": "classifiers.transformer.sequence:SequenceClassifier",
}


@dataclass(frozen=True)
class ModelState:
    """All that a trained model needs to come back: what its `to_state` gives and its `from_state` takes."""

    settings: Mapping[str, Any]
    arrays: Mapping[str, "NDArray[Any]"] = field(default_factory=dict)
    parts: Mapping[str, "TextClassifier"] = field(default_factory=dict)


def save_model(model: "TextClassifier", folder: Path) -> None:
    """Write `model` so that `folder` never holds half of one. An earlier model there is replaced."""
    folder = Path(folder)
    if folder.is_dir() and any(folder.iterdir()) and not (folder / MANIFEST).exists():
        raise ModelError(f"{folder} holds other files than a model; choose an empty folder.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".saving-") as scratch:
        _write(model, Path(scratch, "new"))
        for card in folder.glob("*.md"):
            shutil.copy(card, Path(scratch, "new"))
        if folder.exists():
            folder.rename(Path(scratch, "old"))
        Path(scratch, "new").rename(folder)


def load_model(folder: Path) -> "TextClassifier":
    from safetensors.numpy import load

    folder = Path(folder)
    manifest = read_manifest(folder)
    try:
        weights = (folder / WEIGHTS).read_bytes()
        if hashlib.sha256(weights).hexdigest() != manifest["weights_sha256"]:
            raise ModelError(
                translated(
                    "The model in {folder} is damaged: {file} has changed since it was saved.",
                    folder=folder,
                    file=WEIGHTS,
                )
            )
        parts = {name: load_model(folder / name) for name in manifest["parts"]}
        model = resolve_name(KINDS[manifest["kind"]]).from_state(
            ModelState(manifest["settings"], load(weights), parts)
        )
    except (FileNotFoundError, KeyError, TypeError) as error:
        raise ModelError(
            translated("The model in {folder} is damaged or incomplete: {cause}.", folder=folder, cause=error)
        ) from error
    return model


def read_manifest(folder: Path) -> dict[str, Any]:
    """A stored model's `kind`, `language`, `normaliser`, `settings` and `parts`, without loading it."""
    try:
        manifest = json.loads(Path(folder, MANIFEST).read_bytes())
        known = manifest["format"] <= FORMAT_VERSION and manifest["kind"] in KINDS
    except OSError as error:
        raise ModelError(
            translated("There is no model in {folder}: {file} cannot be read.", folder=folder, file=MANIFEST)
        ) from error
    except (ValueError, KeyError, TypeError) as error:
        raise ModelError(
            translated(
                "The model in {folder} is damaged: {file} is not a model's manifest.",
                folder=folder,
                file=MANIFEST,
            )
        ) from error
    if not known:
        raise ModelError(
            translated(
                "The model in {folder} was saved by a later Flagdesk; upgrade to use it.", folder=folder
            )
        )
    return manifest


def fingerprint(folder: Path) -> str:
    """Changes whenever the model or one of its parts does. Reads only the manifests, which hold checksums."""
    manifest = read_manifest(folder)
    parts = [fingerprint(Path(folder, name)) for name in manifest.get("parts", ())]
    return hashlib.sha256(json.dumps([manifest, parts], sort_keys=True).encode()).hexdigest()[:16]


def _write(model: "TextClassifier", folder: Path) -> None:
    import numpy as np
    from safetensors.numpy import save

    kinds = {path: kind for kind, path in KINDS.items()}
    kind = kinds.get(f"{type(model).__module__}:{type(model).__name__}")
    if kind is None:
        raise ModelError(f"A {type(model).__name__} cannot be saved.")
    state = model.to_state()
    weights = save({name: np.ascontiguousarray(array) for name, array in state.arrays.items()})
    manifest = {
        "format": FORMAT_VERSION,
        "kind": kind,
        "language": getattr(model, "language", None),
        "normaliser": NORMALISER_VERSION,
        "weights_sha256": hashlib.sha256(weights).hexdigest(),
        "parts": sorted(state.parts),
        "settings": state.settings,
    }
    folder.mkdir()
    _write_durably(folder / WEIGHTS, weights)
    _write_durably(folder / MANIFEST, json.dumps(manifest, indent=1).encode() + b"\n")
    for name, part in state.parts.items():
        _write(part, folder / name)


def _write_durably(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
