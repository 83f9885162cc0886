"""Opens a file, or the one file in a zip archive, as bytes or as text."""

import codecs
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path, PurePath
from typing import IO, cast

from charset_normalizer import from_bytes

from lexicon.messages import translated
from moderation.files import limits
from moderation.files.errors import FileError

ENCODINGS = {"utf_8": "utf-8-sig", "utf_16": "utf-16", "cp1252": "cp1252"}
OTHER_FORMATS: dict[bytes | tuple[bytes, ...], Callable[[], str]] = {
    b"\xd0\xcf\x11\xe0": lambda: translated("The file is an old or password-protected Excel file."),
    b"%PDF-": lambda: translated("The file is a PDF."),
    b"\x1f\x8b": lambda: translated("The file is a gzip archive."),
    (b"\x89PNG", b"\xff\xd8\xff"): lambda: translated("The file is an image."),
    b"PAR1": lambda: translated("The file is a Parquet file."),
    b"SQLite format": lambda: translated("The file is a database."),
}


def unsupported(cause: str) -> FileError:
    return FileError(cause + " " + translated("Save it as CSV, TSV, JSON, JSON Lines, xlsx or plain text."))


class Source:
    """A file that can be read any number of times. `done` is the share that the latest reading has passed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.suffix = path.suffix.lower()
        self.is_workbook = False
        self.done = 0.0
        self._member: str | None = None
        with _explained(path):
            self._size = path.stat().st_size
            if path.is_fifo():
                raise FileError(
                    translated("{name} is a pipe. Save its content to a file first.", name=path.name)
                )
            with path.open("rb") as stream:
                start = stream.read(16)
            if start.startswith(b"PK\x03\x04"):
                self._look_into_archive()
        for signature, cause in OTHER_FORMATS.items():
            if start.startswith(signature):
                raise unsupported(cause())

    def _look_into_archive(self) -> None:
        with zipfile.ZipFile(self.path) as archive:
            members = [
                member
                for member in archive.infolist()
                if not member.is_dir() and not member.filename.startswith(("__MACOSX/", "."))
            ]
        self.is_workbook = any(member.filename == "xl/workbook.xml" for member in members)
        unpacked = sum(member.file_size for member in members)
        limit = limits.MAX_UNPACKED_XLSX_BYTES if self.is_workbook else limits.MAX_UNPACKED_ZIP_BYTES
        limit = min(limit, max(20 * limits.MB, self._size * limits.MAX_PACKING_RATIO))
        if unpacked > limit:
            raise FileError(
                translated(
                    "The file unpacks to {size} MB, and the limit is {limit} MB. "
                    "Split it, or save it as CSV.",
                    size=unpacked // limits.MB,
                    limit=limit // limits.MB,
                )
            )
        if self.is_workbook:
            return
        if len(members) != 1:
            raise unsupported(
                translated("The archive holds {count} files, and must hold one.", count=len(members))
            )
        self._member, self._size = members[0].filename, unpacked
        self.suffix = PurePath(self._member).suffix.lower()
        if members[0].flag_bits & 1 or self.suffix == ".xlsx":
            raise FileError(
                translated("The archive is password-protected or holds a workbook. Unpack it first.")
            )

    @contextmanager
    def binary(self) -> Iterator[IO[bytes]]:
        with _explained(self.path):
            if self._member is None:
                with self.path.open("rb") as stream:
                    yield stream
            else:
                with zipfile.ZipFile(self.path) as archive, archive.open(self._member) as stream:
                    yield stream

    @cached_property
    def encoding(self) -> str:
        with self.binary() as stream:
            sample = _first_line_beyond_ascii(stream)
        matches = from_bytes(sample, cp_isolation=list(ENCODINGS), threshold=100, preemptive_behaviour=False)
        possible = {name for match in matches for name in match.could_be_from_charset}
        return next((codec for name, codec in ENCODINGS.items() if name in possible), "utf-8-sig")

    @contextmanager
    def text(self) -> Iterator[io.TextIOWrapper]:
        """Bytes outside the encoding come out as lone surrogates, so that only their row is refused."""
        encoding = self.encoding
        with self.binary() as stream:
            yield io.TextIOWrapper(stream, encoding, errors="surrogateescape", newline="")

    def lines(self) -> Iterator[str]:
        """Lines with their ends. A line over the limit is cut there, so memory stays flat."""
        with self.text() as stream:
            count = 0
            while line := stream.readline(limits.MAX_ROW_LENGTH):
                rest = line
                while len(rest) == limits.MAX_ROW_LENGTH and rest[-1] not in "\r\n":
                    rest = stream.readline(limits.MAX_ROW_LENGTH)
                if not count % 256:
                    self.note_position(stream)
                count += 1
                yield line

    def note_position(self, stream: io.TextIOWrapper) -> None:
        self.done = min(1.0, cast(IO[bytes], stream.buffer).tell() / max(self._size, 1))


def _first_line_beyond_ascii(stream: IO[bytes]) -> bytes:
    """The earliest place that tells the encodings apart."""
    while block := stream.read(limits.MB) + stream.readline(limits.MB):
        if block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return block[:4]
        if not block.isascii():
            return next(line for line in block.splitlines() if not line.isascii())
    return b""


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(
            translated("Cannot read {name}: {cause}.", name=path.name, cause=error.strerror or error)
        ) from error
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError) as error:
        raise FileError(translated("The file is damaged or incomplete ({cause}).", cause=error)) from error
