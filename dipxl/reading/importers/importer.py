"""What an importer is, and the file that it is shown.

Each format has an importer. Every importer is asked how sure it is that a file is its own, and the surest reads it.
"""

import re
from abc import ABC, abstractmethod
from contextlib import suppress
from email import message_from_bytes
from enum import IntEnum, auto
from functools import cached_property
from pathlib import PurePath

from dipxl.model.grid import Grid
from dipxl.model.problems import Refusal
from dipxl.reading.importers import json_file
from dipxl.reading.importers.csv_file import CsvFile
from dipxl.reading.importers.encoding import decoded
from dipxl.workbook.book import Source

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
CSV_SUFFIXES = (".csv", ".tsv")
#: The first bytes of a zip, and of the compound file in which Office kept its documents until 2007.
ZIP = b"PK\3\4"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
#: How many characters, and how many lines, are looked at to tell what a text is.
START_LENGTH = 1 << 16
_START_LINES = 60

_MOST_PROSE = 16 << 20
_JSON = r'\s*(?:\{\s*["}]|\[\s*(?:[\[{\]"]|[-0-9.]+\s*(?:,|\]\s*$)))'
_QUOTING = r"(?m)^(?:> ?|:: ?)+"


class Confidence(IntEnum):
    """How sure an importer is that a file is its own, named for the evidence. The weakest is first."""

    NO = auto()
    #: Any file at all might be a keeper's CSV.
    LAST_RESORT = auto()
    #: The text has the sort of wording that the format has.
    WORDING = auto()
    #: The text has the heading, or the opening, that the format always has.
    HEADING = auto()
    #: A table or JSON has the program's own names for its fields.
    FIELDS = auto()
    #: The first bytes or the name show what kind of file it is, such as a zip or XML, but not whose.
    FILE_TYPE = auto()
    #: The file says which format it is in. A program's own XML, zip or database needs this, to outrank FILE_TYPE.
    CERTAIN = auto()


class File:
    """A file to be identified and read. Each view of it is worked out once, when an importer first asks.

    Only `text` and `csv` can refuse. The other views are empty for a file that is not of their kind, so `identify`
    may use them on anything.
    """

    def __init__(self, name: str, data: bytes, csv_sheet: str = "Games") -> None:
        """`csv_sheet` is what the file's one sheet is called, should it be a CSV file."""
        self.name, self.data, self.csv_sheet = name, data, csv_sheet
        self.suffix = PurePath(name).suffix.lower()

    @cached_property
    def text(self) -> str:
        return decoded(self.name, self.data)

    @cached_property
    def csv(self) -> CsvFile:
        return CsvFile(self.name, self.text, self.csv_sheet)

    @cached_property
    def start(self) -> str:
        """The start of the text."""
        if not self.data.startswith((ZIP, OLD_OFFICE)):
            with suppress(Refusal):
                return self.text[:START_LENGTH]
        return ""

    @cached_property
    def first_rows(self) -> Grid:
        """The first lines of the text, read as CSV."""
        # Quotes are left out, since the start of a file may end inside a pair.
        lines = "\n".join(self.start.splitlines()[:_START_LINES]).replace('"', "")
        with suppress(Refusal):
            return CsvFile(self.name, lines, self.csv_sheet).read(self.csv_sheet)
        return Grid(self.csv_sheet, [])

    @property
    def starts_as_json(self) -> bool:
        return bool(re.match(_JSON, self.start)) or (
            self.suffix == ".json" and self.start.lstrip().startswith(("[", "{"))
        )

    @cached_property
    def json(self) -> object:
        """The value that the file holds, or None unless it is sound JSON within dipxl's limits."""
        if self.starts_as_json:
            with suppress(Refusal):
                return json_file.parsed(self.name, self.text, len(self.data))
        return None

    @cached_property
    def prose(self) -> str:
        """The text with plain line ends and spaces. A saved email gives its body, and a reply loses its > marks."""
        text = self.text[:_MOST_PROSE] if self.start else ""
        if re.match(r"(?i)[\w-]+: |From ", text) and re.search(r"(?im)^Content-Transfer-Encoding:", text):
            with suppress(LookupError, RecursionError, ValueError):
                text = _email_body(self.data[:_MOST_PROSE])
        # A tab after a word parts two columns, so it must come to more than one space.
        text = re.sub(r"(?<=[a-z])\t", " \t", "\n".join(text.splitlines()).replace("\xa0", " "))
        return re.sub(_QUOTING, "", text).expandtabs()

    def whole_prose(self) -> str:
        """Return `prose` for `extract`, refusing a file so long that it holds only a part."""
        if len(self.data) > _MOST_PROSE:
            limit = f"{_MOST_PROSE >> 20} MB"
            raise Refusal(f"{self.name} is larger than dipxl's limit of {limit} for such a text. Split it.")
        return self.prose


def _email_body(data: bytes) -> str:
    """Return the plain-text parts of an email. Each part states its own encoding."""
    parts = [part for part in message_from_bytes(data).walk() if part.get_content_type() == "text/plain"]
    bodies = [(part.get_payload(decode=True), part.get_content_charset("utf-8")) for part in parts]
    return "\n".join(body.decode(charset, "replace") for body, charset in bodies if isinstance(body, bytes))


class Importer(ABC):
    """The reader of one format."""

    #: The program whose export this is, as a refusal names it in the list of what dipxl reads.
    program = ""

    @abstractmethod
    def identify(self, file: File) -> Confidence:
        """Say how sure it is that the file is in this format. Every file is shown to it, so it must not raise."""

    @abstractmethod
    def extract(self, file: File) -> Source:
        """Return the file's sheets, or raise a Refusal that says what is wrong with it."""
