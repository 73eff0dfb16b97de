"""Renames a tab as Excel does, so that each formula, chart, link and defined name that points at it follows."""

import re

from dipxl.workbook.file.markup import decode, descendants, escaped, escaped_in_quotes
from dipxl.workbook.file.package import MOST_BYTES, Package
from dipxl.workbook.file.workbook import Workbook, quoted_sheet
from dipxl.workbook.references import QUOTED

_FORMULA = re.compile(
    r"(<(?:[\w.-]+:)?(?:f|formula[12]?|definedName|calculatedColumnFormula|totalsRowFormula)(?:\s[^>]*)?(?<!/)>)([^<]+)"
    r'|(\slocation=")([^"]+)'
)
_WORD = re.compile(rf"{QUOTED}|(?<![\w.\\\]])[\w.\\]+")


def _with_words(formula: str, tabs: dict[str, str], names: dict[str, str]) -> str:
    """A formula with other tabs and defined names. Each is given by its old spelling in lower case."""

    def word(found: re.Match[str]) -> str:
        is_a_tab = formula.startswith("!", found.end())
        return (tabs if is_a_tab else names).get(found[0].casefold(), found[0])

    return _WORD.sub(word, formula)


def with_tab_renamed(data: bytes, old: str, new: str, names: dict[str, str]) -> bytes:
    """Returns a workbook in which a tab has another name. `names` has any defined names that change with it."""
    package = Package(data)
    workbook = Workbook(package)
    tabs = dict.fromkeys((old.casefold(), quoted_sheet(old).casefold()), quoted_sheet(new))
    names = {name.casefold(): other for name, other in names.items()}

    def formula(found: re.Match[str]) -> str:
        was = decode(found[2] or found[4])
        now = _with_words(was, tabs, names)
        return found[0] if now == was else (found[1] or found[3]) + escaped_in_quotes(now)

    for part in (part for part in package.names() if part.lower().endswith(".xml") and part != workbook.part):
        xml = package.read(part, MOST_BYTES).decode(errors="surrogateescape")
        if part.startswith("docProps/app"):
            edited = re.sub(r"(?<=lpstr>)[^<]+", lambda found: escaped(_title(decode(found[0]), old, new, names)), xml)
        else:
            edited = _FORMULA.sub(formula, xml)
        if edited != xml:
            package.put(part, [edited.encode(errors="surrogateescape")])
    workbook.rename_sheet(old, new)
    for name in descendants(package.edit(workbook.part), "definedName"):
        name.text = _with_words(name.text or "", tabs, names)
        name.set("name", names.get(name.get("name", "").casefold(), name.get("name", "")))
    return package.zipped()


def _title(title: str, old: str, new: str, names: dict[str, str]) -> str:
    """One of the names of sheets and ranges that Excel lists among a file's properties."""
    if title == old or title.casefold() in names:
        return new if title == old else names[title.casefold()]
    return title.replace(f"{quoted_sheet(old)}!", f"{quoted_sheet(new)}!").replace(f"{old}!", f"{quoted_sheet(new)}!")
