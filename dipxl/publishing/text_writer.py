"""Writes a document as plain text, for a zine or an email."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from dipxl.model.look import text_width
from dipxl.publishing.document import (
    Alphabet,
    Block,
    Document,
    Items,
    Key,
    NameGroups,
    Names,
    Paragraph,
    RowText,
    Section,
    TableBlock,
    without_controls,
)

WIDTH = 72
#: The gap between the two columns of a roll, and the width of each.
_GUTTER = 4
_HALF = (WIDTH - _GUTTER) // 2
#: A ranking is this wide, unless a row needs more.
_RANKING_WIDTH = 48
_CHANGE_WIDTH = 8
#: A grid leaves at least this much room for its names.
_LEAST_NAME_WIDTH = 8


def _pieces(word: str, width: int) -> Iterator[str]:
    """Cuts a word or a name into pieces that fit a line, at its spaces if it has any."""
    if text_width(word) <= width:
        yield word
    elif " " in word:
        yield from _wrapped(word.split(), width)
    else:
        step = width if word.isascii() else width // 2
        yield from (word[start : start + step] for start in range(0, len(word), step))


def _wrapped(words: Iterable[str], width: int = WIDTH) -> list[str]:
    """Fills lines with the words. A wide character, as in Chinese, counts as two columns."""
    lines: list[str] = []
    for piece in (piece for word in words for piece in _pieces(word, width)):
        if lines and text_width(f"{lines[-1]} {piece}") <= width:
            lines[-1] += f" {piece}"
        else:
            lines.append(piece)
    return lines


def _hanging(lead: str, lines: Sequence[str]) -> list[str]:
    return [(" " * len(lead) if at else lead) + line for at, line in enumerate(lines)]


def _dotted(name: str, figures: str, width: int) -> list[str]:
    """Sets a name, then dots, then the figures at the right-hand edge. A name that is too long takes more lines."""
    room = width - len(figures) - 2
    first, *more = [name] if text_width(name) <= room else _wrapped([name], max(room - 2, 2))
    *above, last = first, *(f"  {line}" for line in more)
    return [*above, f"{last} {'.' * (room - text_width(last))} {figures}"]


def _paragraph(text: str) -> list[str]:
    return _wrapped(text.split())


def _paragraph_broken_at_hyphens(text: str, indent: int = 0) -> list[str]:
    return textwrap.wrap(text, WIDTH, initial_indent=" " * indent, subsequent_indent=" " * indent)


def _with_commas(names: Sequence[str]) -> list[str]:
    return [*(f"{name}," for name in names[:-1]), *names[-1:]]


def _ranking(rows: Sequence[RowText]) -> Iterator[str]:
    digits = max(len(str(len(rows))), *(len(row.lead) for row in rows), 2)
    for row in rows:
        figures = " ".join(filter(None, (*row.figures, row.change)))
        lead = f"{row.lead:>{digits}}. " if row.lead else " " * (digits + 2)
        needed = len(lead) + text_width(row.name) + len(" .. ") + len(figures)
        width = min(max(_RANKING_WIDTH, needed), WIDTH)
        yield from _hanging(lead, _dotted(row.name, figures, width - len(lead)))


def _in_two_columns(rows: Sequence[RowText]) -> Iterator[str]:
    """Sets the rows down the left, and then down the right."""
    half = (len(rows) + 1) // 2
    columns = (
        [line for row in some for line in _dotted(row.name, " ".join(row.figures), _HALF)]
        for some in (rows[:half], rows[half:])
    )
    for left, right in zip_longest(*columns, fillvalue=""):
        yield f"{left}{' ' * (_HALF + _GUTTER - text_width(left))}{right}".rstrip()


def _with_changes(rows: Sequence[RowText]) -> Iterator[str]:
    for row in rows:
        change = (row.change or "0").rjust(_CHANGE_WIDTH)
        *above, last = _dotted(row.name, " ".join(row.figures), WIDTH - len(change) - 1)
        yield from (*above, f"{last} {change}")


def _grid(headers: Sequence[str], rows: Sequence[RowText]) -> Iterator[str]:
    """Sets each figure under its header. A name too long for its column has a line to itself."""
    lead = max((len(row.lead) for row in rows), default=0)
    align = ">" if all(row.lead.isdecimal() or not row.lead for row in rows) else "<"
    widths = [max([len(header), *(len(row.figures[at]) for row in rows)]) + 2 for at, header in enumerate(headers)]
    longest = max((text_width(row.name) for row in rows), default=0)
    room = max(min(longest, WIDTH - lead - 2 - sum(widths)), _LEAST_NAME_WIDTH)

    def line(start: str, name: str, figures: Sequence[str], change: str | None = None) -> str:
        ends = "".join(each.rjust(width) for each, width in zip(figures, widths, strict=False))
        ends += (change or "").rjust(_CHANGE_WIDTH)
        return f"{start:{align}{lead}}  {name}{' ' * (room - text_width(name))}{ends}".rstrip()

    if headers:
        yield line("", "", headers)
    for row in rows:
        if text_width(row.name) > room and row.figures:
            yield from (line(row.lead, row.name, ()), line("", "", row.figures, row.change))
        else:
            yield line(row.lead, row.name, row.figures, row.change)
        yield from _paragraph_broken_at_hyphens(row.remark, indent=lead + 4)


def _table(block: TableBlock) -> Iterator[str]:
    """Sets a table under its summary. Only a grid has room for remarks."""
    summary, rows = block.table.summary, block.row_texts()
    if block.layout in ("grid", "form"):
        yield from _paragraph_broken_at_hyphens(summary)
        yield from _grid(block.figure_headers, rows)
        return
    for paragraph in summary.split("\n"):
        yield from _paragraph(paragraph)
    if summary and rows:
        yield ""
    if block.layout == "ranking":
        yield from _ranking(rows)
    elif any(row.change is not None for row in rows):
        yield from _with_changes(rows)
    else:
        yield from _in_two_columns(rows)


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Section(heading, blocks):
            if heading:
                yield from ("", heading, "-" * text_width(heading))
            for each in blocks:
                yield from _lines(each)
        case Key(text) | Paragraph(text):
            yield from _paragraph(text)
        case Names(names):
            yield from _wrapped(_with_commas(names))
        case NameGroups(groups):
            indent = max(map(len, groups), default=0) + len(": ")
            for heading, names in groups.items():
                yield from _hanging(f"{heading}:".ljust(indent), _wrapped(_with_commas(names), WIDTH - indent))
        case Items(items):
            for item in items:
                yield from _paragraph(f"{item.subject}: {item.text}" + (f" ({item.detail})" if item.detail else ""))
        case Alphabet(tables):
            for each in tables:
                yield from ("", each.table.title, *_table(each))
        case TableBlock():
            yield from _table(block)


def as_text(document: Document) -> str:
    wrap = _paragraph_broken_at_hyphens if document.breaks_at_hyphens else _paragraph
    title = wrap(document.title)
    lines = [*title, "=" * max(map(text_width, title)), *wrap(document.subtitle), *wrap(document.summary)]
    for section in document.sections:
        lines += _lines(section)
    return without_controls("\n".join(lines) + "\n")
