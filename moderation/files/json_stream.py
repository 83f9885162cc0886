"""Walks a JSON document of any size, holding one record at a time."""

import json
import re
from collections.abc import Iterator
from io import TextIOWrapper
from typing import Any

from orjson import Fragment

from lexicon.messages import translated
from moderation.files.errors import FileError
from moderation.files.limits import MAX_JSON_DEPTH, MAX_ROW_LENGTH

# Numbers keep their spelling: a 19-digit id does not survive being a float.
DECODER = json.JSONDecoder(
    parse_int=Fragment, parse_float=Fragment, parse_constant=lambda _: None, strict=False
)
# Comment lines and Markdown fences count as space.
SPACE = re.compile(r"(?:\s+|(?:```|//|#)[^\r\n]*)*")
BLOCK = 256 * 1024


def too_deep() -> str:
    return translated("it is nested more than {limit} levels deep.", limit=MAX_JSON_DEPTH)


class JsonStream:
    def __init__(self, stream: TextIOWrapper) -> None:
        self._stream = stream
        self._buffer = ""
        self._position = 0
        self._lines_passed = 0

    def peek(self) -> str:
        """The next character that is not a space; "" at the end."""
        while True:
            space = SPACE.match(self._buffer, self._position)
            self._position = space.end() if space else self._position
            if self._position < len(self._buffer) or not self._read():
                return self._buffer[self._position : self._position + 1]

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = DECODER.raw_decode(self._buffer, self._position)
            except RecursionError:
                raise self.error(too_deep()) from None
            except json.JSONDecodeError as error:
                too_long = len(self._buffer) - self._position > MAX_ROW_LENGTH
                if not too_long and self._read():
                    continue
                self._position = error.pos
                cause = error.msg.lower().removesuffix(" at")
                if too_long:
                    cause = translated(
                        "{cause}, or a record is longer than {limit} characters",
                        cause=cause,
                        limit=MAX_ROW_LENGTH,
                    )
                raise self.error(f"{cause}.") from None
            # A number at the buffer's end may go on in the next block.
            if end < len(self._buffer) - 2 or not self._read():
                self._position = end
                return value

    def items(self) -> Iterator[Any]:
        for _ in self._entries("[", "]"):
            yield self.value()

    def members(self) -> Iterator[str]:
        """The caller reads each key's value before it asks for the next key."""
        for _ in self._entries("{", "}"):
            if self.peek() != '"':
                raise self.error(translated("expected a name in double quotes."))
            key = self.value()
            self._take(":")
            yield key

    def error(self, cause: str) -> FileError:
        line = self._lines_passed + self._buffer.count("\n", 0, self._position) + 1
        return FileError(
            translated("The JSON cannot be read at line {line}: {cause}", line=str(line), cause=cause)
        )

    def _entries(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        while self.peek() != closing:
            yield
            if self.peek() != closing:
                self._take(",")
        self._take(closing)

    def _take(self, character: str) -> None:
        if (found := self.peek()) != character:
            raise self.error(
                translated("expected {character}.", character=repr(character))
                if found
                else translated("the file ends too early.")
            )
        self._position += 1

    def _read(self) -> bool:
        if block := self._stream.read(BLOCK):
            self._lines_passed += self._buffer.count("\n", 0, self._position)
            self._buffer, self._position = self._buffer[self._position :] + block, 0
        return bool(block)
