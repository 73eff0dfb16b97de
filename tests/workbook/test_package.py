"""Whatever is wrong with a zip's directory is reported as damage, or as a size past the limits."""

import io
import random
import zipfile
from contextlib import suppress

import pytest

from dipxl.workbook.file.markup import Damaged
from dipxl.workbook.file.package import Package, TooBig


def _zip(names, comment=b""):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = comment
        for name in names:
            archive.writestr(name, name * 20)
    return file.getvalue()


def _spoiled(data):
    dice = random.Random(1972)
    for _ in range(2000):
        at = dice.randrange(data.index(b"PK\1\2"), len(data))
        yield data[:at] + bytes([dice.choice([0, 1, 92, 255, dice.randrange(256)])]) + data[at + 1 :]


def test_a_zip_that_is_cut_short_is_damaged():
    for data in (b"", _zip(["a.xml"])[:-1]):
        with pytest.raises(Damaged, match="cut short"):
            Package(data)


def test_a_comment_or_an_unusual_name_is_no_damage():
    assert "é.xml" in Package(_zip(["é.xml"], b"a comment"))


def test_a_spoiled_directory_raises_nothing_else():
    for data in _spoiled(_zip(["a.xml", "xl/b.xml"])):
        with suppress(Damaged, TooBig):
            Package(data)
