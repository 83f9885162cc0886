"""Words repeat, so what is worked out about one is kept.

Threads share a memory without a lock: every write stores a value that any thread would have computed.
"""

from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")

MOST_REMEMBERED = 200_000
LONGEST_REMEMBERED = 60


class Memory(dict[str, Value]):
    """`memory[word]` is `compute(word)`. Unlike `lru_cache` it keeps no long word, so its size is bounded."""

    def __init__(self, compute: Callable[[str], Value]) -> None:
        self._compute = compute

    def __missing__(self, word: str) -> Value:
        value = self._compute(word)
        if len(word) <= LONGEST_REMEMBERED:
            if len(self) >= MOST_REMEMBERED:
                self.clear()
            self[word] = value
        return value
