"""The workbook part: which sheets there are, their defined names, and how dates are counted."""

import posixpath
from functools import cached_property

from dipxl.workbook.file.markup import (
    DECLARATION,
    Damaged,
    Element,
    add,
    child,
    coded,
    decode,
    descendants,
    is_true,
    local_name,
    namespace_of,
)
from dipxl.workbook.file.package import Package
from dipxl.workbook.file.styles import Styles

_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.{}+xml"
_ORDER = (
    *("sheets", "functionGroups", "externalReferences", "definedNames", "calcPr", "oleSize"),
    *("customWorkbookViews", "pivotCaches", "smartTagPr", "smartTagTypes", "webPublishing"),
    *("fileRecoveryPr", "webPublishObjects", "extLst"),
)


def _id_attribute(sheet: Element) -> str:
    return next((key for key in sheet.attrib if key.endswith(":id")), "id")


def quoted_sheet(name: str) -> str:
    """A sheet's name as a formula spells it."""
    return "'" + coded(name).replace("'", "''") + "'"


class Workbook:
    def __init__(self, package: Package) -> None:
        self._package = package
        self.part = next((each.part for each in package.relationships("") if each.kind == "officeDocument"), "")
        if not self.part or local_name(package.tree(self.part)) != "workbook":
            raise Damaged("there is no workbook inside it")
        self._root = package.tree(self.part)
        self.folder = posixpath.dirname(self.part)
        self.namespace = namespace_of(self._root)
        self._related = {each.id: each for each in package.relationships(self.part)}
        #: The part of each sheet, in the order of the tabs. Blank for one that holds no cells.
        self.sheets: dict[str, str] = {}
        for sheet in self._sheet_elements():
            related, name = (
                self._related.get(sheet.get(_id_attribute(sheet), "")),
                decode(sheet.get("name", "")),
            )
            if name in self.sheets:
                raise Damaged(f"it has two sheets called {name}")
            self.sheets[name] = related.part if related and related.kind == "worksheet" else ""
        if not any(self.sheets.values()):
            raise Damaged("it has no worksheets")
        self.date1904 = self._flag("workbookPr", "date1904")
        self.is_structure_protected = self._flag("workbookProtection", "lockStructure")

    def _sheet_elements(self) -> list[Element]:
        return self._root.findall("{*}sheets/{*}sheet")

    def _flag(self, element: str, attribute: str) -> bool:
        return any(is_true(each.get(attribute)) for each in self._root.findall(f"{{*}}{element}"))

    def related(self, kind: str) -> str:
        """The part of a kind that there is one of, such as `styles`. Blank if there is none."""
        return next((each.part for each in self._related.values() if each.kind == kind), "")

    def _add_part(self, pattern: str, kind: str, root: str, inside: str) -> str:
        xml = f'{DECLARATION}<{root} xmlns="{self.namespace}">{inside}</{root}>'.encode()
        new = self._package.add_part(self.part, pattern, kind, _TYPE.format(kind), xml)
        self._related[new.id] = new
        return new.id

    def styles_part(self) -> str:
        """The styles part, which is added if there is none."""
        if not self.related("styles"):
            # Some programs look for it only under its usual name.
            is_taken = posixpath.join(posixpath.dirname(self.part), "styles.xml") in self._package
            self._add_part("styles{}.xml" if is_taken else "styles.xml", "styles", "styleSheet", "")
        return self.related("styles")

    def add_sheet(self, name: str, hidden: bool, before: str | None = None) -> None:
        """Add an empty sheet in front of the tab `before`, or at the end."""
        new = self._add_part("worksheets/sheet{}.xml", "worksheet", "worksheet", "<sheetData/>")
        others = self._sheet_elements()
        number = max(int(each.get("sheetId", "0")) for each in others) + 1
        # A copy of a sibling declares the namespace of its id in whatever way this file does.
        sheet = Element(others[-1].tag, others[-1].attrib)
        sheet.attrib.pop("state", "")
        sheet.attrib.update([("name", coded(name)), ("sheetId", str(number)), (_id_attribute(sheet), new)])
        if hidden:
            sheet.set("state", "hidden")
        tabs = list(self.sheets.items())
        place = len(tabs) if before is None else list(self.sheets).index(before)
        child(self._package.edit(self.part), "sheets", _ORDER).insert(place, sheet)
        tabs.insert(place, (name, self._related[new].part))
        self.sheets = dict(tabs)
        if before is not None:
            self._shift_positions(place)

    def rename_sheet(self, old: str, new: str) -> None:
        """Give a tab another name. No formula is changed to suit."""
        self._package.edit(self.part)
        self._sheet_elements()[list(self.sheets).index(old)].set("name", coded(new))
        self.sheets = {new if name == old else name: part for name, part in self.sheets.items()}

    def drop_sheets_after_the_first(self) -> None:
        """Drop every sheet but the first, with its charts and its own names. No formula is changed to suit."""
        root = self._package.edit(self.part)
        for sheet in self._sheet_elements()[1:]:
            related = self._related.pop(sheet.attrib[_id_attribute(sheet)])
            self._package.drop_related(related.part)
            self._package.drop_part(self.part, related)
            child(root, "sheets", _ORDER).remove(sheet)
            del self.sheets[decode(sheet.attrib["name"])]
        names = child(root, "definedNames", _ORDER)
        names[:] = [each for each in names if each.get("localSheetId", "0") == "0"]

    def _shift_positions(self, place: int) -> None:
        """Follow a sheet inserted at `place`: defined names and windows refer to sheets by position."""
        for each in descendants(self._root, "definedName", "workbookView"):
            key, default = ("activeTab", "0") if local_name(each) == "workbookView" else ("localSheetId", "-1")
            if int(each.get(key, default)) >= place:
                each.set(key, str(int(each.get(key, default)) + 1))

    def _names_of(self, sheet: str | None) -> list[Element]:
        position = None if sheet is None else str(list(self.sheets).index(sheet))
        return [each for each in descendants(self._root, "definedName") if each.get("localSheetId") == position]

    def defined_names(self, sheet: str | None = None) -> dict[str, str]:
        """The formula of each of a sheet's defined names, or with no sheet of the whole workbook's."""
        return {each.get("name", ""): each.text or "" for each in self._names_of(sheet)}

    def name_element(self, name: str) -> Element | None:
        """A defined name, whatever its case. One of a single sheet comes before one of the whole workbook."""
        found = (
            each for each in descendants(self._root, "definedName") if each.get("name", "").lower() == name.lower()
        )
        return min(found, key=lambda each: "localSheetId" not in each.attrib, default=None)

    def undefine(self, sheet: str, name: str) -> None:
        """Drop one of a sheet's built-in names."""
        for each in self._names_of(sheet):
            if each.get("name") == name:
                names = child(self._package.edit(self.part), "definedNames", _ORDER)
                names.remove(each)
                if not len(names):
                    self._root.remove(names)

    def define_for_all(self, name: str, formula: str, comment: str = "") -> None:
        """Set a name of the whole workbook."""
        found = next((each for each in self._names_of(None) if each.get("name", "").lower() == name.lower()), None)
        if found is None or found.text != formula:
            names = child(self._package.edit(self.part), "definedNames", _ORDER)
            found = add(names, "definedName", name=name) if found is None else found
            found.text = formula
            if comment:
                found.set("comment", comment)

    def define(self, sheet: str, name: str, cells: str, hidden: bool = False) -> None:
        """Set one of a sheet's built-in names, such as its print titles."""
        position = str(list(self.sheets).index(sheet))
        found = self._root.findall(f"{{*}}definedNames/{{*}}definedName[@name='{name}'][@localSheetId='{position}']")
        if found and (found[0].text or "").rpartition("!")[2] == cells:
            return
        names = child(self._package.edit(self.part), "definedNames", _ORDER)
        defined = found[0] if found else add(names, "definedName", name=name, localSheetId=position)
        if hidden:
            defined.set("hidden", "1")
        defined.text = f"{quoted_sheet(sheet)}!{cells}"

    def ask_for_recalculation(self) -> None:
        """Have every formula worked out again when the file is opened, as the reports may have changed."""
        child(self._package.edit(self.part), "calcPr", _ORDER).set("fullCalcOnLoad", "1")
        for each in self._related.values():
            if each.kind == "calcChain":
                self._package.drop_part(self.part, each)


class EditableBook:
    """An EditableBook is a workbook's bytes, opened so that sheets can be added or edited."""

    def __init__(self, data: bytes | Workbook) -> None:
        """Given a workbook that is open already, this makes its edits there."""
        self.workbook = data if isinstance(data, Workbook) else Workbook(Package(data))
        self.package = self.workbook._package

    @cached_property
    def styles(self) -> Styles:
        return Styles(self.package, self.workbook.styles_part())

    def saved(self) -> bytes:
        """The bytes of the workbook with its edits."""
        self.workbook.ask_for_recalculation()
        return self.package.zipped()
