"""Takes all the text out of a finished file, as someone who received it could, to be searched for names."""

import json
import re
import zlib
from base64 import b64decode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import unescape
from itertools import chain

from dipxl.model.mentions import NameFinder
from dipxl.publishing.document import Document
from dipxl.workbook.file.sweeping import texts_by_part

_DATA = re.compile(r'<script type="application/(json|zlib)"[^>]*>(.*?)</script>', re.DOTALL)
_CODE = re.compile(r"<(script|style)\b.*?</\1>", re.DOTALL)
_IN_MARKUP = re.compile(r'>([^<]+)|\b(?:title|alt|aria-label)="([^"]*)"')


def _strings(data: object, with_keys: bool = False) -> Iterator[str]:
    """Yields every text in any nest of records, lists and mappings."""
    waiting = [data]
    while waiting:
        each = waiting.pop()
        if isinstance(each, str):
            yield each
        elif isinstance(each, Sequence):
            waiting += each
        elif isinstance(each, Mapping):
            waiting += each.items() if with_keys else each.values()


def _texts(file: bytes) -> Iterator[set[str]]:
    """Yields a file's texts a part at a time, so that a search can stop at the first part that has a name."""
    if file.startswith(b"PK\3\4"):
        yield from (texts for _, texts in texts_by_part(file))
        return
    text = file.decode(errors="replace")
    if not text.startswith("<!DOCTYPE html>"):
        yield {text}
        return
    parts = (zlib.decompress(b64decode(part)) if kind == "zlib" else part for kind, part in _DATA.findall(text))
    yield set(_strings(list(map(json.loads, parts))))
    yield {unescape(between or label) for between, label in _IN_MARKUP.findall(_CODE.sub("<>", text))}


def _first_among(texts: Iterable[str], names: NameFinder) -> str:
    return next(filter(None, map(names.first_in, texts)), "") if names else ""


def name_in(file: bytes, names: NameFinder) -> str:
    """Returns one of the names as it is written in a text, web page, site or workbook. Blank if the file has none."""
    return _first_among(chain.from_iterable(map(sorted, _texts(file))), names)


def name_in_document(document: Document, names: NameFinder) -> str:
    """Returns one of the names as it is written in any one heading, cell or paragraph of a document, or a blank."""
    return _first_among(sorted(set(_strings(document, with_keys=True))), names)
