"""A file's text, gzipped or not, within the limits on line length and decompression."""

import codecs
import gzip
import io
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from sentirank.ingest.vocabulary import say
from sentirank.support.documents import LARGEST_DOCUMENT, encoding_of, naming_faults
from sentirank.support.errors import SentiRankError

LONGEST_LINE = 16 * 2**20
GREATEST_EXPANSION = 200
FREE_EXPANSION = 64 * 2**20  # a small file may expand to this, whatever the ratio
_SAMPLE_CHUNKS, _CHUNK = 1024, 2**16


def check_expansion(path: Path, expanded: int) -> None:
    if expanded > FREE_EXPANSION and expanded > GREATEST_EXPANSION * path.stat().st_size:
        raise SentiRankError(say("file.expands", path=path, limit=GREATEST_EXPANSION))


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    with naming_faults(path), path.open("rb") as file:
        try:
            yield cast(IO[bytes], gzip.open(file)) if file.peek(2)[:2] == b"\x1f\x8b" else file  # noqa: SIM115
        except (EOFError, zlib.error) as error:
            raise SentiRankError(say("file.damaged", path=path)) from error


@contextmanager
def unpacked(path: Path) -> Iterator[Path]:
    """The file or, if it is gzipped, a plain copy, for the readers that must seek."""
    with tempfile.TemporaryDirectory() as folder, open_bytes(path) as source:
        if not isinstance(source, gzip.GzipFile):
            yield path
            return
        with (copy := Path(folder, "dataset")).open("wb") as target:
            while chunk := source.read(2**24):
                check_expansion(path, target.tell() + len(chunk))
                target.write(chunk)
        yield copy


class TextFile:
    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path = path
        try:
            self.encoding = codecs.lookup(encoding or encoding_of(self._sample(), path)).name
        except LookupError as error:
            raise SentiRankError(say("file.no_encoding", encoding=encoding)) from error
        self.encoding = "utf-8-sig" if self.encoding == "utf-8" else self.encoding

    def lines(self) -> Iterator[str]:
        with self._open() as file:
            number = size = 0
            while line := file.readline(LONGEST_LINE):
                number, size = number + 1, size + len(line)
                if len(line) == LONGEST_LINE:
                    raise SentiRankError(say("file.long_line", path=self.path, line=number, limit=LONGEST_LINE >> 20))
                if size > FREE_EXPANSION and (number % 256 == 0 or len(line) > _CHUNK):
                    check_expansion(self.path, size)
                yield line

    def start(self, length: int = 2**20) -> str:
        with self._open() as file:
            return file.read(length)

    def whole(self) -> str:
        check_expansion(self.path, len(self.start(FREE_EXPANSION + 1)))
        if len(text := self.start(LARGEST_DOCUMENT + 1)) > LARGEST_DOCUMENT:
            raise SentiRankError(say("file.large_document", path=self.path, limit=LARGEST_DOCUMENT >> 20))
        return text

    def _sample(self) -> bytes:
        """The first stretch that is not ASCII, since only that says anything of the encoding."""
        with open_bytes(self.path) as file:
            for _ in range(_SAMPLE_CHUNKS):
                chunk = file.read(_CHUNK)
                if chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in chunk[:2]:
                    return chunk[:256]
                if not (chunk := chunk + file.readline(_CHUNK)).isascii() or not chunk:
                    break
        return chunk if len(chunk) < 2 * _CHUNK else chunk[: chunk.rfind(b" ") + 1]

    @contextmanager
    def _open(self) -> Iterator[IO[str]]:
        with open_bytes(self.path) as file:
            try:
                yield io.TextIOWrapper(file, self.encoding)
            except UnicodeError as error:
                raise SentiRankError(
                    say("file.other_encoding", path=self.path, encoding=self.encoding.removesuffix("-sig"))
                ) from error
