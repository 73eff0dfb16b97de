"""Who saved a workbook last and when, as its document properties say."""

from contextlib import suppress
from datetime import UTC, datetime

from dipxl.workbook.file.markup import Damaged
from dipxl.workbook.file.package import Package, TooBig


def last_saved(data: bytes) -> tuple[str, str]:
    """The name of whoever saved a workbook last, and the time in a form that sorts. Either may be blank."""
    author = saved = ""
    with suppress(Damaged, TooBig, ValueError, OverflowError):  # No rating depends on these.
        package = Package(data)
        for part in (each.part for each in package.relationships("") if each.kind == "core-properties"):
            properties = package.tree(part)
            author = (properties.findtext("{*}lastModifiedBy") or "").strip()
            when = datetime.fromisoformat((properties.findtext("{*}modified") or "").strip())
            saved = when.replace(tzinfo=when.tzinfo or UTC).astimezone(UTC).isoformat(timespec="seconds")
    return author, saved
