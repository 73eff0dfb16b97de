"""Knows the kinds of file that dipxl cannot read, so that a refusal can say what the file is and what to do."""

import re
from typing import NoReturn

from dipxl.model.problems import FROM_BACKUPS, Refusal
from dipxl.reading.importers import json_file
from dipxl.reading.importers.importer import OLD_OFFICE, WORKBOOK_SUFFIXES, ZIP, Confidence, File, Importer

SAVE_AS = "Open it and use Save As to make an Excel Workbook (.xlsx)."
_COPY = "Copy its games into a workbook, or save them as plain text."
_UNPACK = "Unpack it, and choose the file inside."
#: Stands for the sentence that lists what dipxl reads, which only the registry can write.
_WHAT_IS_READ = "{what_is_read}"
_EMPTY_ZIP = b"PK\5\6"
_START_BYTES = 2000
_MARKUP = rb"(?is)(?:\xef\xbb\xbf)?\s*(?:<!--.{0,500}?-->\s*)?"
#: For each kind of file: a pattern for its first bytes, what it is, and what the keeper should do.
_STARTS = (
    (rb"%PDF-", "a PDF", _COPY),
    (rb"\{\\rtf", "a Word (RTF) document", _COPY),
    (
        rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM....\0\0\0\0|RIFF....WEBP",
        "a picture",
        "Type its games in.",
    ),
    (rb"(?s)....ftyp(?:hei|avi|mif)", "a picture", "Type its games in."),
    (rb"(?s)....ftyp|RIFF....(?:WAVE|AVI )|ID3[\2-\4]|OggS\0", "a sound or a film", _WHAT_IS_READ),
    (rb"\x1f\x8b|BZh[1-9]1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd", "a compressed archive", _UNPACK),
    (rb"SQLite format 3\0", "an SQLite database", "Export its games as CSV."),
    (rb"(?s)....Standard (?:Jet|ACE) DB", "an Access database", "Export its games as CSV."),
    (rb"(?s)\x7fELF|MZ.\0", "a program", _WHAT_IS_READ),
    (_MARKUP + rb"<(?:svg\b|\?xml.{0,400}?<svg\b)", "a picture", "Type its games in."),
    (_MARKUP + rb"(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|table|meta|div)\b", "a web page (HTML)", _COPY),
    (_MARKUP + rb"<\?xml\b", "an XML file", "If it is a spreadsheet, open it and save it as .xlsx."),
)
#: The same for each kind of zip, which is known by the name of a part that it has.
_PARTS = (
    (b"word/document.xml", "a Word document", _COPY),
    (b"ppt/presentation.xml", "a PowerPoint presentation", _COPY),
    (b"xl/workbook.bin", "in the .xlsb format, which dipxl does not read", SAVE_AS),
    (b"Index/Document.iwa", "in the format of Apple's Numbers or Pages, which dipxl does not read", SAVE_AS),
    (b"vnd.oasis.opendocument.text", "an OpenDocument text", _COPY),
)


class OtherText(Refusal):
    """The refusal of a text that holds no games, such as a web page or a letter."""


def _has_stream(file: File, stream: str) -> bool:
    return stream.encode("utf-16-le") in file.data


def _old_office_refusal(file: File) -> Refusal | None:
    if _has_stream(file, "EncryptedPackage") or _has_stream(file, "EncryptionInfo"):
        return Refusal(
            f"{file.name} is encrypted with a password. In Excel, choose File > Info > Protect Workbook > "
            "Encrypt with Password, clear the password, and save."
        )
    for stream, kind in (("WordDocument", "a Word document"), ("__substg1", "an Outlook message")):
        if _has_stream(file, stream) and not _has_stream(file, "Workbook\0"):
            return Refusal(f"{file.name} is {kind}. {_COPY}")
    return None


def _zip_refusal(file: File) -> Refusal | None:
    """Refuse a zip that is no workbook. One that is named as a workbook may be damaged, which its reader explains."""
    if not file.data.startswith((ZIP, _EMPTY_ZIP)) or b"xl/workbook.xml" in file.data:
        return None
    for part, kind, advice in _PARTS:
        if part in file.data:
            return Refusal(f"{file.name} is {kind}. {advice}")
    if file.suffix not in WORKBOOK_SUFFIXES and b"[Content_Types].xml" not in file.data:
        return Refusal(f"{file.name} is a zip archive, and not a workbook. {_UNPACK}")
    return None


def _misnamed_refusal(file: File) -> Refusal:
    """Refuse a file that is named as a workbook, but is no zip."""
    if file.start and "\0" not in file.start:
        return Refusal(
            f"{file.name} is not a workbook but plain text, perhaps a CSV that was renamed. Rename it to end in .csv.",
            "Then make a workbook of it with: dipxl new BOOK.xlsx --from FILE.csv",
        )
    return Refusal(f"{file.name} is empty or damaged. Take an earlier copy, as from your email.", FROM_BACKUPS)


class OtherFileType(Importer):
    """A file whose first bytes or name show that dipxl cannot read it, such as a PDF. To extract it is to refuse it."""

    def __init__(self, what_is_read: str) -> None:
        self._what_is_read = what_is_read

    def identify(self, file: File) -> Confidence:
        return Confidence.FILE_TYPE if self._refusal(file) else Confidence.NO

    def extract(self, file: File) -> NoReturn:
        refusal = self._refusal(file)
        assert refusal, "Only a file that was identified is extracted."
        raise refusal

    def _refusal(self, file: File) -> Refusal | None:
        if file.data.startswith(OLD_OFFICE):
            return _old_office_refusal(file)
        if file.suffix in (".xlsb", ".numbers"):
            return Refusal(f"{file.name} is in the {file.suffix} format, which dipxl does not read. {SAVE_AS}")
        if file.data.startswith(b"PK"):
            return _zip_refusal(file)
        for pattern, kind, advice in _STARTS:
            if re.match(pattern, file.data[:_START_BYTES]):
                message = f"{file.name} is {kind}. {advice.format(what_is_read=self._what_is_read)}"
                return OtherText(message) if pattern.startswith(_MARKUP) else Refusal(message)
        return _misnamed_refusal(file) if file.suffix in WORKBOOK_SUFFIXES else None


class OtherJson(Importer):
    """JSON that is damaged, or that no program's importer knows. To extract it is to refuse it."""

    def __init__(self, what_is_read: str) -> None:
        self._what_is_read = what_is_read

    def identify(self, file: File) -> Confidence:
        return Confidence.HEADING if file.starts_as_json else Confidence.NO

    def extract(self, file: File) -> NoReturn:
        if file.json is None:
            json_file.parsed(file.name, file.text, len(file.data))  # This refuses it, with the reason.
        raise OtherText(f"{file.name} is JSON, but neither a DipTV tournament nor games from DBN. {self._what_is_read}")
