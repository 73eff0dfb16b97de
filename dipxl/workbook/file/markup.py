"""Parses and writes a workbook's XML safely, and converts a cell's text to and from its spelling there.

Prefixes are not resolved. A tag `x:row` is held as `{x}row`, so that a path such as `{*}row` finds it, and a namespace
declaration is an attribute like any other. So a part is written back with its prefixes and declarations where they
were, which `mc:Ignorable` depends on.
"""

import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element as Element
from xml.etree.ElementTree import TreeBuilder
from xml.parsers import expat

from dipxl.model.grid import LONGEST_TEXT

DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'

_DEEPEST = 256
#: Past this many characters, searching for each control character beats testing each character.
_LONG_TEXT = 1000
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'"}
#: These may stand for an ampersand, so they are read last, and together.
_NUMBERED_OR_AMPERSAND = r"&(?:#x([0-9a-fA-F]+)|#([0-9]+)|amp);"
_CODED = r"_x([0-9a-fA-F]{4})_"
#: What must be spelled as _x0001_. The pattern is slow to compile and seldom needed, so it is left as text.
_NEEDS_CODING = r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9a-fA-F]{4}_)"
_ASCII_CONTROLS = [*map(chr, range(0x20)), "\x7f"]
_TEXT_RUN = re.compile(r"<rPh\b.*?</rPh>|<t(?:\s[^>]*)?(?<!/)>([^<]*)</t\s*>", re.DOTALL)


class Damaged(Exception):
    """Raised for a part that is not what the format says. Its message says how, in a few words."""


def _refuse_doctype(*_: object) -> None:
    raise Damaged("it defines XML entities, which no spreadsheet program does")


def parse(xml: bytes | str) -> Element:
    """Parse XML into a tree. Comments and processing instructions are dropped."""
    builder, parser, depth = TreeBuilder(), expat.ParserCreate(), 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > _DEEPEST:
            raise Damaged("its XML is nested too deeply")
        builder.start("{" + tag.replace(":", "}", 1) if ":" in tag else tag, attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end("{" + tag.replace(":", "}", 1) if ":" in tag else tag)

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, builder.data
    parser.StartDoctypeDeclHandler = _refuse_doctype
    try:
        parser.Parse(xml, True)
    except (expat.ExpatError, LookupError):
        raise Damaged("its XML is broken") from None
    return builder.close()


def _write(element: Element, pieces: list[str]) -> None:
    tag = element.tag[1:].replace("}", ":") if element.tag[0] == "{" else element.tag
    pieces.append(f"<{tag}")
    for key, value in element.items():
        pieces.append(f' {key}="{value if value.isalnum() else escaped_in_quotes(value)}"')
    if element.text or len(element):
        pieces.append(">" + escaped(element.text or ""))
        for each in element:
            _write(each, pieces)
        pieces.append(f"</{tag}>")
    else:
        pieces.append("/>")
    if element.tail:
        pieces.append(escaped(element.tail))


def as_xml(*elements: Element) -> str:
    pieces: list[str] = []
    for each in elements:
        _write(each, pieces)
    return "".join(pieces)


def serialize(root: Element) -> bytes:
    """A tree as the bytes of a whole part, with the XML declaration."""
    return (DECLARATION + as_xml(root)).encode()


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def namespace_of(root: Element) -> str:
    prefix = root.tag.rpartition("}")[0].lstrip("{")
    return root.get(f"xmlns:{prefix}" if prefix else "xmlns", "")


def descendants(root: Element, *names: str) -> Iterator[Element]:
    """Every element of one of these names, at any depth."""
    return (each for each in root.iter() if each.tag.rpartition("}")[2] in names)


def insert(parent: Element, place: int, name: str, /, **attributes: object) -> Element:
    """Insert a new child, in its parent's namespace, and return it."""
    tag = parent.tag.removesuffix(local_name(parent)) + name
    element = Element(tag, {key: str(value) for key, value in attributes.items()})
    parent.insert(place, element)
    return element


def add(parent: Element, name: str, /, **attributes: object) -> Element:
    """Add a new last child, and return it."""
    return insert(parent, len(parent), name, **attributes)


def copy_into(parent: Element, element: Element) -> Element:
    """Add a copy of an element as a parent's last child, under the parent's prefix, and return it."""
    copy = add(parent, local_name(element))
    copy.attrib.update(element.attrib)
    copy.text = element.text
    for each in element:
        copy_into(copy, each)
    return copy


def child(parent: Element, name: str, order: Sequence[str]) -> Element:
    """The child of that name. If there is none, it is added where the schema's `order` puts it."""
    found = next((each for each in parent if local_name(each) == name), None)
    if found is None:
        later = order[order.index(name) + 1 :]
        place = next((at for at, each in enumerate(parent) if local_name(each) in later), len(parent))
        found = insert(parent, place, name)
    return found


def remove(parent: Element, *names: str) -> None:
    for each in list(parent):
        if local_name(each) in names:
            parent.remove(each)


def is_true(value: str | None) -> bool:
    return value in ("1", "true")


def _entity(found: re.Match[str]) -> str:
    return chr(int(found[1], 16)) if found[1] else chr(int(found[2])) if found[2] else "&"


def unescaped(raw: str) -> str:
    """Text with each of XML's entities, such as &amp;, turned into its character."""
    for entity, character in _ENTITIES.items():
        raw = raw.replace(entity, character)
    return re.sub(_NUMBERED_OR_AMPERSAND, _entity, raw) if "&#" in raw else raw.replace("&amp;", "&")


def escaped(text: str) -> str:
    """Text as it is spelled between two tags. This is the reverse of `unescaped`."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\r", "&#13;")


def escaped_in_quotes(text: str) -> str:
    """Text as it is spelled in an attribute."""
    return escaped(text).replace('"', "&quot;").replace("\n", "&#10;").replace("\t", "&#9;")


def decode(raw: str) -> str:
    """A cell's text from its XML, where _x000D_ stands for a control character."""
    if "&" in raw:
        raw = unescaped(raw)
    return uncoded(raw) if "_" in raw and "_x" in raw else raw


def uncoded(text: str) -> str:
    """Text with each spelling such as _x0001_ turned into its character. This is the reverse of `coded`."""
    text = re.sub(_CODED, lambda found: chr(int(found[1], 16)), text)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def rich_text(xml: str) -> str:
    """The text of a string item: its runs joined, without any phonetic guide."""
    return decode("".join(_TEXT_RUN.findall(xml)))


def is_printable(text: str) -> bool:
    """As `str.isprintable`, but several times as fast on long text."""
    if len(text) > _LONG_TEXT and text.isascii():
        return not any(map(text.__contains__, _ASCII_CONTROLS))
    return text.isprintable()


def coded(text: str) -> str:
    """Text with whatever XML cannot hold spelled as _x0001_, cut to what a cell can hold."""
    if len(text) * 2 > LONGEST_TEXT:
        text = text.encode("utf-16-le", "replace")[: LONGEST_TEXT * 2].decode("utf-16-le", "ignore")
    if not is_printable(text) or ("_" in text and "_x" in text):
        return re.sub(_NEEDS_CODING, lambda found: f"_x{ord(found[0]):04X}_", text)
    return text


def encode(text: str) -> str:
    """A cell's text as it is spelled in XML. This is the reverse of `decode`."""
    return escaped(coded(text))


def are_plain(texts: list[str]) -> bool:
    """True if `encode` would leave each text as it is, and none has a space at either end."""
    joined = "".join(texts)
    if any(each in joined for each in "&<>_") or max(map(len, texts)) * 2 > LONGEST_TEXT:
        return False
    return is_printable(joined) and list(map(str.strip, texts)) == texts
