"""The last part of a link on the players' site. Links have been sent out, so these must not change."""

import re
import zlib

from dipxl.model.names import unaccented

_BETWEEN_WORDS = r"[\W_]+"


def slug(name: str) -> str:
    """Returns the last part of a link, such as `zoe-o-neil`. Case, accents and punctuation do not change it."""
    return re.sub(_BETWEEN_WORDS, "-", unaccented(name)).strip("-") or fingerprint(name)


def fingerprint(link: str) -> str:
    """Returns a checksum that keeps an old link working, without showing the alias that it was made from."""
    return f"{zlib.crc32(link.encode(errors='replace')):x}"
