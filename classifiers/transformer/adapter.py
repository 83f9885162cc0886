"""A trained adapter with the encoder that it fits, and its prepared form in the Hugging Face cache."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from huggingface_hub import cached_assets_path
from numpy.typing import NDArray

from classifiers.transformer import hub
from classifiers.values import Progress
from lexicon.messages import translated

# Raise it whenever `graph` writes something else.
_PREPARED_FORMAT = 1
# Each takes about 130 MB, and is soon made again from the encoder.
_PREPARED_KEPT = 12


@dataclass(frozen=True, eq=False)
class Adapter:
    encoder: str
    revision: str | None
    weights: Mapping[str, NDArray[Any]]

    def fetch_encoder(self, progress: Progress | None = None) -> Path:
        return hub.fetch(self.encoder, self.revision, progress)

    def is_prepared(self) -> bool:
        return self._prepared.exists()

    def prepare(self, progress: Progress | None = None) -> Path:
        """A folder with the tokenizer's files and the graphs, made on first use."""
        if not self._prepared.exists():
            self._write_prepared(self.fetch_encoder(progress), progress)
            prepared = sorted(self._prepared.parent.glob("[!.]*"), key=lambda folder: -folder.stat().st_mtime)
            for folder in prepared[_PREPARED_KEPT:]:
                shutil.rmtree(folder, ignore_errors=True)
        # Those in use are kept longest. An offline install's cache may be read-only.
        with suppress(OSError):
            os.utime(self._prepared)
        return self._prepared

    @cached_property
    def _prepared(self) -> Path:
        digest = hashlib.sha256(repr((_PREPARED_FORMAT, self.encoder, self.revision)).encode())
        for name in sorted(self.weights):
            digest.update(self.weights[name].tobytes())
        return cached_assets_path("flagdesk", "prepared", "onnx") / digest.hexdigest()[:24]

    def _write_prepared(self, encoder: Path, progress: Progress | None) -> None:
        from classifiers.transformer.graph import build_stages

        if progress:
            progress(0, 1, translated("Preparing {name}", name=self.encoder))
        with tempfile.TemporaryDirectory(dir=self._prepared.parent, prefix=".") as scratch:
            folder = Path(scratch, "prepared")
            folder.mkdir()
            for number, stage in enumerate(build_stages(encoder, self.weights)):
                (folder / f"stage{number}.onnx").write_bytes(stage)
            for path in [*encoder.glob("vocab.txt"), *encoder.glob("tokenizer_config.json")]:
                shutil.copyfile(path, folder / path.name)
            try:
                folder.rename(self._prepared)
            except OSError:
                # Another process may have finished the same work first.
                if not self._prepared.exists():
                    raise
        if progress:
            progress(1, 1, translated("Preparing {name}", name=self.encoder))
