"""Texts kept in a temporary file, so that millions of them cost eight bytes of memory each."""

import tempfile
import weakref
from array import array
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray


class Spool:
    """Add all texts first, then read them by their number."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._offsets = array("q", [0])
        weakref.finalize(self, self._file.close)

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def add(self, text: str) -> None:
        self._offsets.append(self._offsets[-1] + self._file.write(text.encode(errors="surrogatepass")))

    def read(self, number: int) -> str:
        start, end = self._offsets[number : number + 2]
        self._file.seek(start)
        return self._file.read(end - start).decode(errors="surrogatepass")


class SpooledTexts(Sequence[str]):
    """Some of a spool's texts, read when they are asked for."""

    def __init__(self, spool: Spool, numbers: NDArray[np.int64]) -> None:
        self._spool, self._numbers = spool, numbers

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self._spool.read(number) for number in self._numbers[index]]
        return self._spool.read(self._numbers[index])
