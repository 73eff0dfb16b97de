"""Writes a zip from parts that are already compressed, which the standard library cannot do.

That lets the keeper's parts be copied without even being unpacked.
"""

import struct
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple
from zlib import compress as steady_compress
from zlib import compressobj as thorough_compressor

with suppress(ImportError):
    # Intel's compressor is several times as fast as Python's, and is used wherever it has a wheel.
    from isal import isal_zlib as zlib  # type: ignore[no-redef]

__all__ = ["DEFLATED", "Packed", "compressed", "pack", "zipped", "zlib"]

DEFLATED = 8
_UTF8_NAMES = 0x800
_FIRST_DAY = 0x21
#: Python's own compressor takes about a millisecond over so many bytes.
_SHORT = 64 << 10


class Packed(NamedTuple):
    """A Packed is one part as it lies in a zip: its checksum, its unpacked size, and its compressed bytes."""

    crc: int
    size: int
    method: int
    chunks: Sequence[bytes | memoryview]


def pack(chunks: Iterable[bytes], is_small: bool = False) -> Packed:
    """Compress a part quickly or, for one that is packed once and copied often, as small as may be."""
    compressor = thorough_compressor(9, DEFLATED, -15) if is_small else zlib.compressobj(2, DEFLATED, -15)
    crc = size = 0
    packed = []
    for chunk in chunks:
        crc, size = zlib.crc32(chunk, crc), size + len(chunk)
        packed.append(compressor.compress(chunk))
    return Packed(crc, size, DEFLATED, [*packed, compressor.flush()])


def compressed(data: bytes) -> bytes:
    """Compress some bytes quickly, in zlib's format. Short data comes out the same whatever the processor."""
    return steady_compress(data, 1) if len(data) < _SHORT else zlib.compress(data, 2)


def zipped(parts: Iterable[tuple[str, Packed]]) -> Iterator[bytes | memoryview]:
    """The bytes of the archive. Parts carry no time, so the same workbook is always the same bytes."""
    directory, offset = [], 0
    for name, part in parts:
        raw_name, length = name.encode(), sum(map(len, part.chunks))
        flags = 0 if name.isascii() else _UTF8_NAMES
        common = struct.pack(
            "<5H3L2H", 20, flags, part.method, 0, _FIRST_DAY, part.crc, length, part.size, len(raw_name), 0
        )
        yield b"PK\3\4" + common + raw_name
        yield from part.chunks
        directory.append(b"PK\1\2\x14\0" + common + struct.pack("<3H2L", 0, 0, 0, 0, offset) + raw_name)
        offset += 4 + len(common) + len(raw_name) + length
    yield from directory
    count, length = len(directory), sum(map(len, directory))
    yield b"PK\5\6" + struct.pack("<4H2LH", 0, 0, count, count, length, offset, 0)
