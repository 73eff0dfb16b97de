"""The seal: a checksum in a comment after a long report's XML, which spares the search for cells typed there.

While it fits, nothing has been typed. A spreadsheet program drops it when it saves, as it does any comment in XML.
"""

import re
from collections.abc import Iterable, Iterator

from dipxl.workbook.file.zipping import zlib

#: A shorter report is searched in no time, and gets no seal.
FEWEST_ROWS = 5000
_SEAL = re.compile(rb"<!--dipxl ([0-9a-f]{8})-->\Z")


def sealed(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """A part's bytes, followed by their seal."""
    crc = 0
    for chunk in chunks:
        crc = zlib.crc32(chunk, crc)
        yield chunk
    yield b"<!--dipxl %08x-->" % crc


def fits(tail: bytes, crc: int) -> bool:
    """True if a part that ends in `tail`, and whose whole CRC is `crc`, still has the bytes that were sealed.

    Only one CRC of the bytes before the seal leads to that CRC of the whole.
    """
    seal = _SEAL.search(tail)
    return seal is not None and zlib.crc32(seal[0], int(seal[1], 16)) == crc
