"""Finds a pretrained model's files: in a folder, in the local cache, or on the Hugging Face hub."""

import io
from pathlib import Path
from typing import Any

from huggingface_hub import model_info, snapshot_download
from huggingface_hub.errors import LocalEntryNotFoundError
from tqdm import tqdm

from classifiers.values import ModelError, Progress
from lexicon.messages import translated

# Weights are read from safetensors only, because PyTorch's own format is a pickle.
_FILES = ["*.json", "*.txt", "*.model", "*.safetensors"]
_TIMEOUT_SECONDS = 30
_MEGABYTE = 1_000_000


class EncoderUnavailable(ModelError):
    """A pretrained model is not on this machine and could not be downloaded."""


def find_local(name: str, revision: str | None = None) -> Path | None:
    """The model's folder, if using it needs no download."""
    folder = Path(name).expanduser()
    if not folder.is_dir():
        try:
            folder = Path(
                str(snapshot_download(name, revision=revision, allow_patterns=_FILES, local_files_only=True))
            )
        except (LocalEntryNotFoundError, ValueError):
            return None
    return folder if (folder / "config.json").exists() and any(folder.glob("*.safetensors")) else None


def fetch(name: str, revision: str | None = None, progress: Progress | None = None) -> Path:
    """The model's folder, downloaded first if need be. Progress counts megabytes."""
    if folder := find_local(name, revision):
        return folder
    if Path(name).is_absolute() or Path(name).expanduser().exists():
        raise ModelError(
            translated(
                "{name} is not a folder with a config.json and weights in safetensors format.", name=name
            )
        )
    try:
        files = model_info(name, revision=revision, timeout=_TIMEOUT_SECONDS).siblings or ()
        if not any(file.rfilename.endswith(".safetensors") for file in files):
            raise ValueError(translated("it has no weights in safetensors format"))
        bar = _reporting_bar(translated("Downloading {name}", name=name), progress)
        return Path(str(snapshot_download(name, revision=revision, allow_patterns=_FILES, tqdm_class=bar)))
    except Exception as error:  # The hub's client lets its HTTP library's errors through.
        cause = (str(error).strip() or type(error).__name__).splitlines()[0]
        raise EncoderUnavailable(
            translated("The model {name} could not be downloaded: {cause}", name=name, cause=cause)
        ) from error


def revision_of(folder: Path) -> str | None:
    """The hub commit that a folder from `fetch` holds; None for the user's own folder."""
    return folder.name if folder.parent.name == "snapshots" else None


def _reporting_bar(description: str, progress: Progress | None) -> Any:
    class Bar(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            options.pop("name", None)
            super().__init__(*args, **options | {"file": io.StringIO(), "mininterval": 1, "disable": False})

        def display(self, *args: Any, **options: Any) -> None:
            if progress and self.unit == "B" and (self.total or 0) >= _MEGABYTE:
                progress(int(self.n // _MEGABYTE), int(self.total // _MEGABYTE), description)

    return Bar
