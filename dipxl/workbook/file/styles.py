"""The styles part: what a cell's number format says about its value, and the styles that reports need."""

import re
from functools import lru_cache

from dipxl.model.look import FONT, Style
from dipxl.workbook.file.markup import Element, add, child, copy_into, descendants, is_true, local_name
from dipxl.workbook.file.package import Package

_ORDER = (
    *("numFmts", "fonts", "fills", "borders", "cellStyleXfs", "cellXfs", "cellStyles", "dxfs"),
    *("tableStyles", "colors", "extLst"),
)
_BUILT_IN = {"0": "General", "1": "0", "2": "0.00", "49": "@"}
_BUILT_IN_DATES = dict.fromkeys(map(str, (*range(14, 18), 22, *range(27, 32), *range(34, 37), *range(50, 59))), "d")
_FIRST_CUSTOM = 164
_LITERAL = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].')


def _codes(root: Element) -> dict[str, str]:
    custom = {each.get("numFmtId", ""): each.get("formatCode", "") for each in root.findall("{*}numFmts/{*}numFmt")}
    return _BUILT_IN_DATES | custom | _BUILT_IN


def number_formats(root: Element) -> list[str]:
    """The format of each cell style, in order."""
    codes = _codes(root)
    return [codes.get(each.get("numFmtId", "0"), "") for each in root.findall("{*}cellXfs/{*}xf")]


def is_date_format(code: str) -> bool:
    plain = _LITERAL.sub("", code).lower()
    return "y" in plain or "d" in plain or "mmm" in plain


@lru_cache(maxsize=1024)
def _first(element: Element, path: str) -> Element | None:
    """The first element at a path. It is cached, as many styles share a font or a border, which never changes."""
    return element.find("/".join(f"{{*}}{step}" for step in path.split("/")))


def _attribute(element: Element, path: str, name: str, default: str = "") -> str:
    found = _first(element, path)
    return "" if found is None else found.get(name, default)


def _is_plain(xf: Element, font: Element, border: Element) -> bool:
    """False for a style with anything that a Style cannot describe, as when a keeper has struck a cell through."""
    sides = ("left", "right", "top", "start", "end", "diagonal")
    return (
        _attribute(font, "name", "val") == FONT
        and not any(is_true(_attribute(font, name, "val", "1")) for name in ("i", "strike", "outline", "shadow"))
        and _attribute(font, "vertAlign", "val") in ("", "baseline")
        and _attribute(font, "u", "val", "single") in ("", "none", "single")
        and all(_attribute(border, side, "style") in ("", "none") for side in sides)
        and _attribute(border, "bottom", "style")
        in (("thin",) if _attribute(border, "bottom/color", "rgb") else ("", "none"))
        and _attribute(xf, "alignment", "vertical") == "center"
        and _attribute(xf, "alignment", "textRotation") in ("", "0")
        and not is_true(_attribute(xf, "alignment", "shrinkToFit"))
    )


@lru_cache(maxsize=1024)
def _comparable(style: Style) -> Style:
    """A style with its number format in one spelling. Programs that save the file again each have their own."""
    return style._replace(number_format=re.sub(r'[\\"]', "", style.number_format).lower())


def _outline(element: Element) -> list[tuple[str, dict[str, str]]]:
    return [(local_name(each), each.attrib) for each in element.iter()]


class Styles:
    """These are a workbook's cell styles. One is found by its look, and added only if missing, so none piles up."""

    def __init__(self, package: Package, part: str) -> None:
        self._package, self._part = package, part
        self._root = package.tree(part)
        fonts, fills, borders = (self._root.findall(f"{{*}}{kind}s/{{*}}{kind}") for kind in ("font", "fill", "border"))
        self._numbers: dict[Style, int] = {}
        #: By number, each cell style that a Style can describe.
        self.looks: dict[int, Style] = {}
        self._filled: set[int] = set()
        self._pieces: dict[tuple[object, ...], int] = {}
        cell_styles = zip(self._root.findall("{*}cellXfs/{*}xf"), number_formats(self._root), strict=True)
        for number, (xf, code) in enumerate(cell_styles):
            try:
                font, fill, border = (
                    pieces[int(xf.get(key, "0"))]
                    for pieces, key in ((fonts, "fontId"), (fills, "fillId"), (borders, "borderId"))
                )
                if _attribute(fill, "patternFill", "patternType") not in ("", "none"):
                    self._filled.add(number)
                if _is_plain(xf, font, border):
                    self.looks[number] = self._look(xf, code, font, fill, border)
                    self._numbers.setdefault(_comparable(self.looks[number]), number)
            except (IndexError, ValueError):
                continue

    @staticmethod
    def _look(xf: Element, code: str, font: Element, fill: Element, border: Element) -> Style:
        pattern = _attribute(fill, "patternFill", "patternType") if fill.find("{*}gradientFill") is None else "other"
        colour = _attribute(fill, "patternFill/fgColor", "rgb")[-6:] if pattern == "solid" else ""
        return Style(
            code,
            float(_attribute(font, "sz", "val")),
            is_true(_attribute(font, "b", "val", "1")),
            _attribute(font, "u", "val", "single") == "single",
            _attribute(font, "color", "rgb")[-6:],
            "" if pattern in ("", "none") else colour or "other",
            _attribute(border, "bottom/color", "rgb")[-6:],
            _attribute(xf, "alignment", "horizontal"),
            int(_attribute(xf, "alignment", "indent") or 0),
            is_true(_attribute(xf, "alignment", "wrapText")),
        )

    def number(self, style: Style) -> int:
        """The number by which cells refer to a style. The style is added if the workbook lacks it."""
        key = _comparable(style)
        if key not in self._numbers:
            self._numbers[key] = self._add(style)
        return self._numbers[key]

    def is_filled(self, number: int) -> bool:
        """True if a cell style has a background."""
        return number in self._filled

    def differentials(self) -> list[Element]:
        """The styles of conditional formats."""
        return self._root.findall("{*}dxfs/{*}dxf")

    def differential_number(self, style: Element) -> int:
        """The number of a conditional format's style from another workbook, which is added if there is none like it."""
        wanted = _outline(style)
        number = next((at for at, each in enumerate(self.differentials()) if _outline(each) == wanted), None)
        if number is None:
            self._add_defaults()
            number, copy = self._append("dxfs", "dxf")
            for each in style:
                copy_into(copy, each)
        return number

    def _append(self, group: str, name: str, **attributes: object) -> tuple[int, Element]:
        parent = child(self._package.edit(self._part), group, _ORDER)
        element = add(parent, name, **attributes)
        total = len(parent.findall(f"{{*}}{name}"))
        parent.set("count", str(total))
        return total - 1, element

    def _add_defaults(self) -> None:
        """Add any first font, fill, border or style that is missing. It is every cell's default, so cannot be ours."""

        def lacks(path: str, least: int = 1) -> bool:
            return len(self._root.findall(path)) < least

        if lacks("{*}fonts/{*}font"):
            font = self._append("fonts", "font")[1]
            add(font, "sz", val=11)
            add(font, "name", val=FONT)
        for least, pattern in ((1, "none"), (2, "gray125")):
            if lacks("{*}fills/{*}fill", least):
                add(self._append("fills", "fill")[1], "patternFill", patternType=pattern)
        if lacks("{*}borders/{*}border"):
            self._append("borders", "border")
        for group in ("cellStyleXfs", "cellXfs"):
            if lacks(f"{{*}}{group}/{{*}}xf"):
                self._append(group, "xf", numFmtId=0, fontId=0, fillId=0, borderId=0)
        if lacks("{*}cellStyles/{*}cellStyle"):
            element = self._append("cellStyles", "cellStyle")[1]
            element.attrib.update(name="Normal", xfId="0", builtinId="0")

    def format_id(self, code: str) -> int:
        """The id of a number format, which is added if the workbook lacks it."""
        codes = _codes(self._root)
        found = next((int(key) for key, each in codes.items() if each == code and key.isdigit()), None)
        if found is None:
            used = (int(each.get("numFmtId", "0")) for each in descendants(self._root, "numFmt"))
            found = max([_FIRST_CUSTOM - 1, *used]) + 1
            self._append("numFmts", "numFmt", numFmtId=found, formatCode=code)
        return found

    def _font_id(self, style: Style) -> int:
        key = "font", style.size, style.bold, style.underline, style.colour
        if key not in self._pieces:
            self._pieces[key], font = self._append("fonts", "font")
            for name, is_on in (("b", style.bold), ("u", style.underline)):
                if is_on:
                    add(font, name)
            add(font, "sz", val=f"{style.size:g}")
            add(font, "color", rgb=f"FF{style.colour}")
            add(font, "name", val=FONT)
            add(font, "family", val=2)
        return self._pieces[key]

    def _fill_id(self, colour: str) -> int:
        if colour and ("fill", colour) not in self._pieces:
            self._pieces["fill", colour], fill = self._append("fills", "fill")
            add(add(fill, "patternFill", patternType="solid"), "fgColor", rgb=f"FF{colour}")
        return self._pieces.get(("fill", colour), 0)

    def _border_id(self, colour: str) -> int:
        if colour and ("border", colour) not in self._pieces:
            self._pieces["border", colour], border = self._append("borders", "border")
            add(add(border, "bottom", style="thin"), "color", rgb=f"FF{colour}")
        return self._pieces.get(("border", colour), 0)

    def _add(self, style: Style) -> int:
        self._add_defaults()
        number, xf = self._append(
            "cellXfs",
            "xf",
            numFmtId=self.format_id(style.number_format),
            fontId=self._font_id(style),
            fillId=self._fill_id(style.fill),
            borderId=self._border_id(style.rule),
            xfId=0,
            **dict.fromkeys(("applyNumberFormat", "applyFont", "applyFill", "applyBorder", "applyAlignment"), 1),
        )
        add(
            xf,
            "alignment",
            horizontal=style.align,
            vertical="center",
            wrapText=int(style.wrap),
            indent=style.indent,
        )
        return number
