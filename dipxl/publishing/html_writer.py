"""Writes a document as one web page, with no scripts and nothing to fetch, so that it can be emailed."""

from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files
from string import Template
from typing import NamedTuple

from dipxl.model import look
from dipxl.publishing.document import (
    Alphabet,
    Block,
    Document,
    Items,
    Key,
    NameGroups,
    Names,
    Paragraph,
    Section,
    TableBlock,
    TableLayout,
    Trend,
    without_controls,
)

#: The size of a trend's chart, in pixels.
_WIDTH, _HEIGHT, _MARGIN = 64, 26, 3
#: With more columns of figures than this, a phone shows only the last, and puts the others under each name.
_MOST_FIGURES_ON_A_PHONE = 2
_CHANGE_CLASSES = {"+": "up", "-": "down"}


class _Cells(NamedTuple):
    """The markup of each kind of cell in one layout. The first {} takes the cell's text, the second its small print."""

    lead: str
    #: What stands in place of a lead that is blank.
    blank_lead: str
    name: str
    figure: str


_ROW_HEADER = '<th scope="row"><bdi>{}</bdi>{}</th>'
_RANKING_CELLS = _Cells('<td class="rank">{}</td>', "", _ROW_HEADER, '<td class="figures">{}{}</td>')
_CELLS: dict[TableLayout, _Cells] = {
    "ranking": _RANKING_CELLS._replace(blank_lead='<td class="rank"></td>'),
    "roll": _RANKING_CELLS,
    "grid": _Cells('<td class="lead">{}</td>', '<td class="lead"></td>', _ROW_HEADER, "<td>{}{}</td>"),
    "form": _Cells("<td>{}</td>", "<td></td>", "<td><b>{}</b>{}</td>", "<td>{}{}</td>"),
}


def _attribute(name: str, value: str) -> str:
    return f' {name}="{escape(value)}"' if value else ""


def _small(text: str, css_class: str = "") -> str:
    return f"<small{_attribute('class', css_class)}>{escape(text)}</small>" if text else ""


def _chart(trend: Trend) -> str:
    low, high = min(trend.values), max(trend.values)
    scale = (_HEIGHT - 2 * _MARGIN) / max(high - low, trend.least_span)
    step = (_WIDTH - 2 * _MARGIN) / (len(trend.values) - 1)
    points = [
        (round(_MARGIN + at * step), round(_HEIGHT / 2 - (value - (low + high) / 2) * scale))
        for at, value in enumerate(trend.values)
    ]
    line, (last_x, last_y) = " ".join(f"{x},{y}" for x, y in points), points[-1]
    return (
        f'<svg width="{_WIDTH}" height="{_HEIGHT}" role="img" aria-label="{escape(trend.words)}">'
        f'<polyline points="{line}"/><circle cx="{last_x}" cy="{last_y}" r="2"/></svg>'
    )


def _table_class(block: TableBlock) -> str:
    if block.layout == "grid":
        return "wide" if len(block.figure_headers) > _MOST_FIGURES_ON_A_PHONE else ""
    if block.layout == "roll":
        return "roll"
    return "top" if block.table.highlight else ""


def table_html(block: TableBlock) -> Iterator[str]:
    """Yields a table's opening tag, its headers if its layout has any, each of its rows, and its closing tag."""
    markup, css_class = _CELLS[block.layout], _table_class(block)
    yield f"<table{_attribute('class', css_class)}>"
    if block.layout == "form":
        yield "<tr>" + "".join(f"<th>{escape(header)}</th>" for header in block.table.headers) + "</tr>"
    elif block.layout == "grid" and block.figure_headers:
        headers = "".join(f'<th scope="col">{escape(header)}</th>' for header in block.figure_headers)
        yield f"<thead><tr><td></td><td></td>{headers}</tr></thead>"
    for at, row in enumerate(block.row_texts()):
        on_a_phone = _small(" · ".join(row.figures[:-1]), "rounds") if css_class == "wide" else ""
        cells = [
            markup.lead.format(escape(row.lead)) if row.lead else markup.blank_lead,
            markup.name.format(escape(row.name), on_a_phone + _small(row.remark)),
        ]
        if block.trends:
            trend = block.trends[at]
            cells.append(f'<td class="trend">{_chart(trend) if trend else ""}</td>')
        change = _small(row.change, _CHANGE_CLASSES.get(row.change[0], "new")) if row.change else ""
        cells += [markup.figure.format(escape(figure), "") for figure in row.figures[:-1]]
        cells += [markup.figure.format(escape(figure), change) for figure in row.figures[-1:]]
        yield f"<tr{_attribute('class', 'top' if row.is_marked else '')}>{''.join(cells)}</tr>"
    yield "</table>"


def _links(label: str, links: Iterable[tuple[str, str]]) -> Iterator[str]:
    """Yields a row of links within the page, given each one's anchor and words."""
    yield f'<nav aria-label="{label}">'
    yield from (f'<a href="#{anchor}">{escape(words)}</a>' for anchor, words in links)
    yield "</nav>"


def _section(section: Section) -> Iterator[str]:
    """Yields a section. It is an element of its own if it has a grid, for the styles, or an anchor and no heading."""
    has_grid = any(isinstance(block, TableBlock) and block.layout == "grid" for block in section.blocks)
    is_element = has_grid or bool(section.anchor and not section.heading)
    anchor = _attribute("id", section.anchor)
    if is_element:
        yield f"<section{_attribute('class', 'event' if has_grid else '')}{anchor}>"
    if section.heading:
        yield f"<h2{'' if is_element else anchor}>{escape(section.heading)}</h2>"
    for block in section.blocks:
        yield from _lines(block)
    if is_element:
        yield "</section>"


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Section():
            yield from _section(block)
        case Key(text):
            yield f'<p class="key">{escape(text, quote=False)}</p>'
        case Paragraph(text):
            yield f"<p>{escape(text, quote=False)}</p>"
        case Names(names):
            yield f"<p>{escape(', '.join(names))}</p>"
        case NameGroups(groups):
            for heading, names in groups.items():
                yield f'<h3>{escape(heading)}</h3>\n<p class="games">{escape(", ".join(names))}</p>'
        case Items(items):
            yield '<ul class="results">'
            for item in items:
                yield f"<li><b>{escape(item.subject)}</b>: {escape(item.text)}{_small(item.detail)}</li>"
            yield "</ul>"
        case Alphabet(tables):
            by_anchor = {f"initial-{at}": each for at, each in enumerate(tables, 1)}
            yield from _links("Initials", ((anchor, each.table.title) for anchor, each in by_anchor.items()))
            for anchor, each in by_anchor.items():
                yield f'<h3 id="{anchor}">{escape(each.table.title)}</h3>'
                yield from _lines(each)
        case TableBlock(table):
            if table.summary:
                yield f'<p class="key">{escape(table.summary)}</p>'
            yield from table_html(block)


def web_page(title: str, stylesheet: str, body: Iterable[str]) -> str:
    """Returns a whole page around the lines of its body. `stylesheet` names a file of this package."""
    style = Template(files(__package__).joinpath(stylesheet).read_text("utf-8")).substitute(vars(look))
    head = (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(title)}</title>\n<style>\n{style}</style>\n</head>\n<body>",
    )
    return without_controls("\n".join((*head, *body, "</body>\n</html>\n")))


def _body(document: Document) -> Iterator[str]:
    yield f"<header><div>\n<h1>{escape(document.title)}</h1>"
    if document.subtitle:
        yield f'<p class="label">{escape(document.subtitle)}</p>'
    yield f"<p>{escape(document.summary)}</p>\n</div></header>\n<main>"
    if document.has_contents:
        yield from _links(
            "Sections", ((each.anchor, each.in_contents) for each in document.sections if each.in_contents)
        )
    for section in document.sections:
        yield from _section(section)
    yield f"</main>\n<footer>{escape(document.small_print, quote=False)}</footer>"


def as_html(document: Document) -> str:
    return web_page(document.tab_title or document.title, "page.css", _body(document))
