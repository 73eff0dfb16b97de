"""A workbook's zip, which the format calls a package: its parts, their relationships, and the edits to be saved."""

import io
import posixpath
import re
import struct
import zipfile
from collections.abc import Iterable, Iterator
from itertools import chain, count
from typing import NamedTuple
from urllib.parse import unquote

from dipxl.workbook.file.markup import Damaged, Element, add, insert, parse, serialize
from dipxl.workbook.file.zipping import DEFLATED, Packed, pack, zipped, zlib

MOST_BYTES = 1 << 30
MOST_PARTS = 60_000
#: A part that is parsed as a tree takes many times its size in memory.
LARGEST_TREE = 32 << 20
CONTENT_TYPES = "[Content_Types].xml"

_SLICE = 16 << 10
_ENCODING = re.compile(rb"<\?xml[^>]*encoding=[\"']([-\w]+)")
_PROLOG = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s+|<\?.*?\?>|<!--.*?-->)*+<[^!?]", re.DOTALL)


class TooBig(Exception):
    """Raised for a workbook that is past one of dipxl's limits. Its message says which."""


class Relationship(NamedTuple):
    """A relationship is a link from one part to another, such as from the workbook to a sheet."""

    id: str
    #: The last word of its type, such as `worksheet`, which is the same in strict and ordinary files.
    kind: str
    part: str


def rels_name(part: str) -> str:
    """The name of the part that lists another part's relationships."""
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def _key(name: str) -> str:
    return unquote(name).replace("\\", "/").lower()


class Package:
    """A Package gives a zip's parts by name, and gathers edits. Reading gives a part's bytes as they first were."""

    def __init__(self, data: bytes) -> None:
        self._data = memoryview(data)
        try:
            infos = zipfile.ZipFile(io.BytesIO(data)).infolist()
        except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError):
            raise Damaged("it is cut short, or is not a zip") from None
        if sum(info.file_size for info in infos) > MOST_BYTES or len(infos) > MOST_PARTS:
            raise TooBig("it unpacks to more than 1 GiB")
        if any(info.flag_bits & 1 or info.compress_type not in (0, DEFLATED) for info in infos):
            raise Damaged("its zip is encrypted or packed in a way that Excel does not use")
        self._infos = {_key(info.filename): info for info in infos}
        if len(self._infos) < len(infos):
            raise Damaged("it has two parts of one name")
        self._verified: set[str] = set()
        self._trees: dict[str, Element] = {}
        self._edited: set[str] = set()
        #: By key: the name and new content of a part, or None for one that is dropped.
        self._new: dict[str, tuple[str, Packed] | None] = {}

    def __contains__(self, name: str) -> bool:
        return _key(name) in self._infos or _key(name) in self._new

    def names(self) -> list[str]:
        """The names of the parts that were there from the first."""
        return [info.filename for info in self._infos.values()]

    def had(self, name: str) -> bool:
        """True if a part was there from the first, and so can be read."""
        return _key(name) in self._infos

    def _packed(self, name: str) -> Packed:
        info = self._infos.get(_key(name))
        if info is None:
            raise Damaged(f"its part {name} is missing")
        header = bytes(self._data[info.header_offset : info.header_offset + 30])
        if len(header) < 30 or not header.startswith(b"PK\3\4"):
            raise Damaged(f"its part {name} cannot be found")
        start = info.header_offset + 30 + sum(struct.unpack("<2H", header[26:]))
        return Packed(info.CRC, info.file_size, info.compress_type, [self._data[start : start + info.compress_size]])

    def crc(self, name: str) -> int:
        """A part's checksum, as the zip states it. Reading the part to its end checks that."""
        return self._packed(name).crc

    def _unpacked(self, name: str) -> Iterator[bytes]:
        part = self._packed(name)
        raw, inflater = part.chunks[0], zlib.decompressobj(-15)
        crc = size = 0
        try:
            for start in range(0, len(raw), _SLICE):
                piece = raw[start : start + _SLICE]
                chunk = inflater.decompress(piece) if part.method else bytes(piece)
                crc, size = zlib.crc32(chunk, crc), size + len(chunk)
                if size > part.size:
                    break
                yield chunk
        except zlib.error:
            size = -1
        if (crc, size) != (part.crc, part.size):
            raise Damaged(f"its part {name} is corrupt")
        self._verified.add(_key(name))

    def stream(self, name: str) -> Iterator[bytes]:
        """An XML part as UTF-8, a piece at a time. One that could define entities is refused."""
        chunks = self._unpacked(name)
        first = next(filter(None, chunks), b"")
        declared = _ENCODING.match(first)
        encoding = (
            "utf-16" if first[:2] in (b"\xff\xfe", b"\xfe\xff") else declared[1].decode() if declared else "utf-8"
        )
        if encoding.lower() != "utf-8":
            try:
                text = self._joined(chain([first], chunks), LARGEST_TREE).decode(encoding)
            except (LookupError, ValueError):
                raise Damaged(f"its part {name} is not text") from None
            first = re.sub(r"^<\?xml[^>]*>", "", text).encode()
        if not _PROLOG.match(first):
            why = "defines XML entities, which no spreadsheet program does" if b"<!DOCTYPE" in first else "is not XML"
            raise Damaged(f"its part {name} {why}")
        return chain([first], chunks)

    @staticmethod
    def _joined(chunks: Iterable[bytes], most: int) -> bytes:
        whole = io.BytesIO()
        for chunk in chunks:
            whole.write(chunk)
            if whole.tell() > most:
                raise TooBig(f"one of its parts is larger than {most >> 20} MiB")
        return whole.getvalue()

    def read(self, name: str, most: int = LARGEST_TREE) -> bytes:
        return self._joined(self.stream(name), most)

    def tree(self, name: str) -> Element:
        if _key(name) not in self._trees:
            self._trees[_key(name)] = parse(self.read(name))
        return self._trees[_key(name)]

    def edit(self, name: str) -> Element:
        """The tree of a part, which will be saved as it then stands."""
        self._edited.add(name)
        return self.tree(name)

    def relationships(self, part: str) -> list[Relationship]:
        if rels_name(part) not in self:
            return []
        folder = posixpath.dirname(part)
        return [
            Relationship(
                each.get("Id", ""),
                each.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join("/", folder, each.get("Target", ""))).lstrip("/"),
            )
            for each in self.tree(rels_name(part))
            if each.get("TargetMode") != "External"
        ]

    def put(self, name: str, chunks: Iterable[bytes], is_small: bool = False) -> None:
        """Give a part new content. The same content as before is no change."""
        self._put_packed(name, pack(chunks, is_small))

    def copy(self, name: str, source: "Package", part: str) -> None:
        """Give a part the content of another package's, without unpacking it."""
        self._put_packed(name, source._packed(part))

    def _put_packed(self, name: str, packed: Packed) -> None:
        old = self._infos.get(_key(name))
        if old is None or _key(name) in self._new or (old.CRC, old.file_size) != (packed.crc, packed.size):
            self._new[_key(name)] = old.filename if old else name, packed

    def free_name(self, pattern: str) -> str:
        """The first name that no part has, with a number in place of the pattern's {}."""
        names = (pattern.replace("{}", str(number)) for number in count(1))
        return next(name for name in names if name not in self and rels_name(name) not in self)

    def add(self, part: str, content_type: str, xml: bytes) -> None:
        """Add a part, and declare its content type."""
        self._forget_type(part)
        add(self.edit(CONTENT_TYPES), "Override", PartName=f"/{part}", ContentType=content_type)
        self.put(part, [xml])

    def add_extension(self, extension: str, content_type: str) -> None:
        """Declare the content type of every part whose name has this extension."""
        types = self.edit(CONTENT_TYPES)
        if all(each.get("Extension") != extension for each in types):
            insert(types, 0, "Default", Extension=extension, ContentType=content_type)

    def add_part(self, owner: str, pattern: str, kind: str, content_type: str, xml: bytes) -> Relationship:
        """Add a part that `owner` refers to, in its folder and under the first free name that fits the pattern."""
        folder = posixpath.dirname(owner)
        part, rels = self.free_name(posixpath.join(folder, pattern)), self.edit(rels_name(owner))
        target = part.removeprefix(folder).lstrip("/")
        taken = {each.get("Id") for each in rels}
        new = Relationship(next(f"rId{n}" for n in count(1) if f"rId{n}" not in taken), kind, part)
        # Strict files spell relationship types their own way, so follow a sibling's.
        sibling = next(each.get("Type", "") for each in rels if each.get("Type", "").endswith("sheet"))
        add(rels, "Relationship", Id=new.id, Type=f"{sibling.rpartition('/')[0]}/{kind}", Target=target)
        self.add(part, content_type, xml)
        self._trees[_key(part)] = parse(xml)
        return new

    def drop_part(self, owner: str, relationship: Relationship) -> None:
        rels = self.edit(rels_name(owner))
        for each in list(rels):
            if each.get("Id") == relationship.id:
                rels.remove(each)
        self._forget_type(relationship.part)
        self._new[_key(relationship.part)] = None

    def drop_related(self, owner: str) -> None:
        """Drop every part that `owner` refers to, and theirs in turn. No other part may refer to any of them."""
        for each in self.relationships(owner):
            if each.kind != "printerSettings" and self._new.get(_key(each.part), True) is not None:
                self._new[_key(each.part)] = None
                self._forget_type(each.part)
                self.drop_related(each.part)
        if rels_name(owner) in self:
            self._forget_type(rels_name(owner))
            self._new[_key(rels_name(owner))] = None

    def _forget_type(self, part: str) -> None:
        types = self.edit(CONTENT_TYPES)
        for each in list(types):
            if _key(each.get("PartName", "")) == _key(f"/{part}"):
                types.remove(each)

    @property
    def is_changed(self) -> bool:
        return bool(self._new or self._edited)

    def zipped(self) -> bytes:
        """The whole file, with the edits. A part that is copied is checked first, so damage is never saved."""
        for name in sorted(self._edited):
            self.put(name, [serialize(self.tree(name))])
        for key, info in self._infos.items():
            if key not in self._new and key not in self._verified:
                for _ in self._unpacked(info.filename):
                    pass
        kept = {key: (info.filename, self._packed(info.filename)) for key, info in self._infos.items()}
        parts = [part for part in (kept | self._new).values() if part]
        if sum(packed.size for _, packed in parts) > MOST_BYTES:
            raise TooBig("with its reports it would unpack to more than 1 GiB")
        return b"".join(zipped(parts))
