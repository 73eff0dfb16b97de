"""Puts dipxl's conditional formats on a sheet that may also have the keeper's. His stay as they are, and come first.

Each of dipxl's formulas starts with a remark, N("dipxl: ..."), which counts as 0. It tells the keeper what the rule is
for, and tells dipxl's rules from his even after a program has rewritten their references.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from dipxl.model import look
from dipxl.workbook.file.markup import Element, add, child, descendants, insert
from dipxl.workbook.file.sheet_xml import SHEET_ORDER, Box
from dipxl.workbook.file.styles import Styles

_REMARK = 'N("dipxl: '
#: The two rules that the releases put on Games without a remark, and the colours that they gave them.
_RELEASED_TEST, _RELEASED_COLOURS = re.compile(r'\$[A-Z]+[0-9]+="(?:what-if|void)"'), (look.TINT, look.GREY)


class Highlight(NamedTuple):
    """A Highlight is a look that some cells take for as long as a test holds."""

    #: What it shows, in a few words for the keeper.
    about: str
    #: The top left cell of the first box is the one that `test` is written for.
    boxes: Sequence[Box]
    #: A formula that gives 1 or 0. An error counts as 0.
    test: str
    colour: str = ""
    fill: str = ""
    is_struck: bool = False
    number_format: str = ""


def _style_number(highlight: Highlight, styles: Styles) -> int:
    style = Element("dxf")
    if highlight.colour:
        font = add(style, "font")
        if highlight.is_struck:
            add(font, "strike")
        add(font, "color", rgb=f"FF{highlight.colour}")
    if code := highlight.number_format:
        add(style, "numFmt", numFmtId=styles.format_id(code), formatCode=code)
    if highlight.fill:
        add(add(add(style, "fill"), "patternFill", patternType="solid"), "bgColor", rgb=f"FF{highlight.fill}")
    return styles.differential_number(style)


def _is_ours(rule: Element, styles: Styles) -> bool:
    test = rule.findtext("{*}formula") or ""
    if not _RELEASED_TEST.fullmatch(test):
        return test.startswith(_REMARK)
    number = int(rule.get("dxfId", "-1"))
    parts = (part for style in styles.differentials()[number : number + 1] for part in style.iter())
    return any(part.get("rgb", "").endswith(_RELEASED_COLOURS) for part in parts)


def set_highlights(frame: Element, styles: Styles, highlights: Sequence[Highlight]) -> bool:
    """Give a sheet's frame these rules, the most pressing first, in place of any that it has of dipxl's.

    Returns False if it had just these already.
    """
    wanted = [
        (
            " ".join(box.cells for box in each.boxes),
            f'{_REMARK}{each.about}")+IFERROR({each.test},0)',
            str(_style_number(each, styles)),
        )
        for each in highlights
    ]
    blocks = frame.findall("{*}conditionalFormatting")
    old = [(block, rule) for block in blocks for rule in block if _is_ours(rule, styles)]
    if wanted == [(block.get("sqref"), rule.findtext("{*}formula"), rule.get("dxfId")) for block, rule in old]:
        return False
    for block, rule in old:
        block.remove(rule)
        if block.find("{*}cfRule") is None:
            frame.remove(block)
    last = max((int(rule.get("priority", "0")) for rule in descendants(frame, "cfRule")), default=0)
    block = child(frame, "conditionalFormatting", SHEET_ORDER)
    for priority, (cells, formula, style) in enumerate(wanted, last + 1):
        if len(block):
            after = list(frame).index(frame.findall("{*}conditionalFormatting")[-1])
            block = insert(frame, after + 1, "conditionalFormatting")
        block.set("sqref", cells)
        add(add(block, "cfRule", type="expression", dxfId=style, priority=priority), "formula").text = formula
    return True
