"""Tiny workbooks, written and read with the standard library alone, as a keeper's Excel would save them.

A game is a dict of its filled cells, under the headers of one row per game. Ref is a column of the keeper's own, which
dipxl's matcher never sees. It tells the oracle which game a row truly is.
"""

import io
import re
import zipfile
from datetime import datetime, timedelta

POWERS = ("Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey")
CENTRES = "Austria centres"
PER_GAME = ("Game", "Finished", *POWERS, "Result", "Status", "Notes", CENTRES, "Event", "Round", "Board", "Ref")
PER_PLAYER = ("Game", "Finished", "Power", "Player", "Result", "Status", "Notes", "Centres", *PER_GAME[-4:])

_GAMES, _PROPERTIES = "xl/worksheets/sheet1.xml", "docProps/core.xml"
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN, _OFFICE = f"{_SCHEMAS}/spreadsheetml/2006/main", f"{_SCHEMAS}/officeDocument/2006/relationships"
_SPREADSHEET = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_CELL = re.compile(r'<c r="([A-Z])([0-9]+)"[^>]*?(?:/>|>(.*?)</c>)')


def _links(*links):
    each = (f'<Relationship Id="rId{at}" Type="{kind}" Target="{part}"/>' for at, (kind, part) in enumerate(links, 1))
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{"".join(each)}</Relationships>'


_BARE = {
    "[Content_Types].xml": (
        f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"><Default Extension="xml" ContentType="application/xml"/>'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Override PartName="/xl/workbook.xml" ContentType="{_SPREADSHEET}.sheet.main+xml"/>'
        f'<Override PartName="/{_GAMES}" ContentType="{_SPREADSHEET}.worksheet+xml"/>'
        f'<Override PartName="/xl/styles.xml" ContentType="{_SPREADSHEET}.styles+xml"/></Types>'
    ),
    "_rels/.rels": _links(
        (f"{_OFFICE}/officeDocument", "xl/workbook.xml"),
        (f"{_SCHEMAS}/package/2006/relationships/metadata/core-properties", _PROPERTIES),
    ),
    "xl/_rels/workbook.xml.rels": _links(
        (f"{_OFFICE}/worksheet", "worksheets/sheet1.xml"), (f"{_OFFICE}/styles", "styles.xml")
    ),
    "xl/workbook.xml": (
        f'<workbook xmlns="{_MAIN}" xmlns:r="{_OFFICE}"><sheets><sheet name="Games" sheetId="1" r:id="rId1"/></sheets>'
        "</workbook>"
    ),
    "xl/styles.xml": (
        f'<styleSheet xmlns="{_MAIN}"><fonts count="1"><font/></fonts><fills count="1"><fill/></fills>'
        '<borders count="1"><border/></borders><cellXfs count="2"><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>'
        "</styleSheet>"
    ),
}


def rows_of(game, headers):
    """A game's rows, in the layout that has these headers."""
    if "Player" not in headers:
        return [game]
    sharers = game.get("Result", "").split(", ") if "Result" in game else []
    rows = [{**game, "Notes": None, "Power": power, "Player": game[power]} for power in POWERS]
    for row in rows if sharers else ():
        row["Result"] = "loss" if row["Power"] not in sharers else "draw" if sharers[1:] else "win"
    rows[0] |= {"Notes": game.get("Notes"), "Centres": game.get(CENTRES)}
    return rows


def _cell(place, header, value):
    if isinstance(value, int):
        return f'<c r="{place}" s="{int(header == "Finished")}"><v>{value}</v></c>'
    return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>' if value else ""


def saved(data, headers, games, author, minute, replacements=()):
    """A workbook with its games typed afresh. Each replacement is made on every sheet, as Replace All makes it."""
    parts = _BARE
    if data:
        with zipfile.ZipFile(io.BytesIO(data)) as old:
            parts = {name: old.read(name).decode() for name in old.namelist()}
    for was, now in replacements:
        parts = {name: xml.replace(was, now) if "worksheets/" in name else xml for name, xml in parts.items()}
    lines = []
    for number, row in enumerate([{h: h for h in headers}, *(r for game in games for r in rows_of(game, headers))], 1):
        cells = (_cell(f"{chr(65 + at)}{number}", header, row.get(header)) for at, header in enumerate(headers))
        lines.append(f'<row r="{number}">{"".join(cells)}</row>')
    when = (datetime(2020, 1, 1) + timedelta(minutes=minute)).isoformat()
    parts = parts | {
        _GAMES: f'<worksheet xmlns="{_MAIN}"><sheetData>{"".join(lines)}</sheetData></worksheet>',
        _PROPERTIES: (
            f'<coreProperties xmlns="{_SCHEMAS}/package/2006/metadata/core-properties"><lastModifiedBy>{author}'
            f'</lastModifiedBy><modified xmlns="http://purl.org/dc/terms/">{when}Z</modified></coreProperties>'
        ),
    }
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as new:
        for name, xml in parts.items():
            new.writestr(name, xml)
    return stream.getvalue()


def read(data):
    """A workbook's headers, its games, and the Ref of each row by its number from 0."""
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        xml = package.read(_GAMES).decode()
    cells = {}
    for column, number, content in _CELL.findall(xml):
        if typed := re.sub("<.*?>", "", content):
            cells.setdefault(int(number) - 1, {})[column] = int(float(typed)) if "<v>" in content else typed
    headers = cells.pop(0)
    rows = {number: {headers[at]: value for at, value in row.items()} for number, row in cells.items()}
    refs = {number: row.get("Ref") for number, row in rows.items()}
    games = list(rows.values()) if "Player" not in headers.values() else _gathered(rows.values())
    for game in (game for game in games if "Result" in game):
        game["Result"] = ", ".join(sorted(game["Result"].split(", ")))
    return list(headers.values()), games, refs


def _gathered(rows):
    """The games of one row per player. Each starts with Austria's row."""
    games = []
    for row in rows:
        if row["Power"] == POWERS[0]:
            games.append({header: value for header, value in row.items() if header in PER_GAME and header != "Result"})
            games[-1] |= {CENTRES: row["Centres"]} if "Centres" in row else {}
        games[-1][row["Power"]] = row["Player"]
        if row.get("Result") in ("win", "draw"):
            games[-1]["Result"] = ", ".join(filter(None, (games[-1].get("Result"), row["Power"])))
    return games


def text(data):
    """All the XML of a workbook's sheets."""
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        return "".join(package.read(name).decode() for name in package.namelist() if "worksheets/" in name)
