"""The formulas that decide whether Live may show figures, and the line that says why not."""

from dipxl.model import live_record, update_record
from dipxl.model.grid import letters
from dipxl.model.live_record import LARGEST_RATING, LARGEST_STAKE, LINES, SHOWING, WINDOW_ROWS, column, fact
from dipxl.model.powers import POWERS
from dipxl.model.table import HEADER_ROW
from dipxl.workbook.stock.drawing.live.blocks import NUMBER, Workings, first_of
from dipxl.workbook.stock.drawing.live.reading import SEATS

NEEDS_AN_UPDATE = "Live needs an Update before it can show figures."
#: A change in one of so many rows at the top of Settings is named by its setting.
_SETTING_ROWS = 60
#: For each setting that is followed, the name of its cell, and a test that its number `#` is surely read as it is.
_FOLLOWED = {
    "Entry rating": ("entry", f"AND(#=INT(#),ABS(#)<={LARGEST_RATING})"),
    "Stake": ("stake", f"AND(#=INT(#),#>=1,#<={LARGEST_STAKE})"),
    "Handicap": ("typed_handicap", "AND(#>=0,#<=100,ABS(#-ROUND(#,4))<0.0000000000001)"),
}


def _on_settings(letter: str, row: str) -> str:
    return f'INDIRECT("\'"&{fact("settings tab")}&"\'!"&{fact(letter)}&{row})'


def _typed(setting: str) -> str:
    return _on_settings("setting values", fact(f"{setting} row"))


def _is_new(setting: str, is_sure: str) -> str:
    """A formula that gives 1 if a followed setting has been changed to a value that passes a test, or else 0."""
    row = fact(f"{setting} row")
    corner = f"INDIRECT(\"'{update_record.SHEET}'!{letters(update_record.COPY_COLUMN)}{HEADER_ROW}\")"
    was = f"OFFSET({corner},{update_record.fact('Settings starts')}+{row},{fact('value column')})"
    is_followed = f"IF({row}>0,IF({is_sure},{update_record.differing(_typed(setting), was)}>0,FALSE),FALSE)"
    return f"IFERROR(IF({is_followed},1,0),0)"


def _title(sheet: Workings) -> None:
    """Take the list's name as it is typed. No figure depends on it."""
    now = _typed("List name")
    name = f"IF(@new_title=1,TRIM({now}),{fact('list name')})"
    sheet.cell("title", f'IFERROR(IF(@is_on=0,"Live",{name}&": Live"),"Live")')
    sheet.cell("new_title", _is_new("List name", f'IF(ISTEXT({now}),TRIM({now})<>"",FALSE)'))


def _settings(sheet: Workings) -> None:
    """Take the followed settings as they are typed, and find any other change to Settings."""
    followed = [("@new_title", fact("List name row"))]
    for setting, (name, is_sure) in _FOLLOWED.items():
        row, now = fact(f"{setting} row"), _typed(setting)
        sheet.cell(f"new_{name}", _is_new(setting, f"IF(ISNUMBER({now}),{is_sure.replace('#', now)},FALSE)"))
        sheet.cell(name, f"IF(@is_on=0,0,IF(@new_{name}=1,{now},{fact(setting)}))")
        followed.append((f"@new_{name}", row))
    sheet.cell("handicap", "IF(@typed_handicap>1,@typed_handicap/100,@typed_handicap)")
    sheet.cell("is_exact", f'IF(@is_on=0,0,IF({fact("Rounding")}="exact",1,0))')
    sheet.cell("on_settings", f"IF(@is_on=0,0,{update_record.changes_on('Settings')})")
    allowed = "+".join(f"{flag}*({row}=@setting_row)" for flag, row in followed)
    changes = update_record.changes_in_rows("Settings", "@setting_row", "@setting_row")
    sheet.column("setting_row", _SETTING_ROWS, NUMBER)
    sheet.column("unfollowed", _SETTING_ROWS, f"IFERROR(IF(@on_settings=0,0,IF({changes}>{allowed},1,0)),0)")
    row = "MATCH(1,@*unfollowed,0)"
    name = f'IFERROR(TRIM({_on_settings("setting names", row)}&""),"")'
    named = f'IF({name}="","Row "&{row}&" of Settings",{name}&", on Settings,")'
    cases = (
        ("SUM(@*unfollowed)>0", f'{named}&" has changed, and needs an Update."'),
        (f"@on_settings>{'+'.join(flag for flag, _ in followed)}", '"Settings has changed, and needs an Update."'),
    )
    sheet.cell("settings_trouble", first_of(*cases))


def _outside_the_window(sheet: Workings) -> None:
    """Count the changes to Games above the window and in its header, and the cells under the window."""
    sheet.cell("above_changes", f"IF(@is_on=0,0,{update_record.changes_in_rows('Games', '1', '@above')})")
    tab, top = f'"\'"&{fact("tab")}&"\'!"', f"({update_record.fact('Games header')}+1)"
    header = f'INDIRECT({tab}&{top}&":"&{top})'
    sheet.cell("new_headers", f"IF(@is_on=0,0,COUNTA({header})-{fact('headers')})")
    under = []
    for name in ("Game", "Finished", *POWERS, "Result"):
        start, letter = f"@{name.lower()}_column", fact(name)
        whole, near = f'INDIRECT({start}&":"&{letter})', f'INDIRECT({start}&"1:"&{letter}&(@above+{WINDOW_ROWS}))'
        counts = (f'COUNTIF({whole},"{kind}")-COUNTIF({near},"{kind}")' for kind in ("?*", ">0"))
        under.append(f'IF({start}="",0,{"+".join(counts)})')
    sheet.cell("under", "+".join(under))


def _pinned_row() -> str:
    return f"INDEX({column('row')},MATCH(@all_pins+1,{column('pin')},0))"


def add_to(sheet: Workings) -> None:
    """Add the tests of all that is outside the window's rows, and the line. The columns must be there already."""
    is_current = f"AND({fact('layout')}={live_record.LAYOUT},EXACT({fact('stamp')},{update_record.fact('live stamp')}))"
    corner = f'INDIRECT("\'"&{fact("tab")}&"\'!A1")&""'
    offs = (
        (f"NOT({is_current})", f'"{NEEDS_AN_UPDATE}"'),
        (f'{fact("obstacle")}<>""', fact("obstacle")),
        (f"ISERROR({corner})", '"Live cannot find Games. Give that sheet its name back."'),
    )
    sheet.cell("why_off", f'IFERROR({first_of(*offs)},"{NEEDS_AN_UPDATE}")')
    sheet.cell("is_on", 'IF(@why_off="",1,0)')
    _settings(sheet)
    _outside_the_window(sheet)
    sheet.cell("all_pins", sheet.address("pins", WINDOW_ROWS))
    sheet.cell("games_trouble", sheet.address("trouble", WINDOW_ROWS))
    unnamed = f"IFERROR(@above+MATCH({live_record.UNNAMED},@*naming,0),{fact('unnamed row')})"
    has_numbered = f"{fact('has numbered')}+COUNTIF(@*naming,{live_record.NUMBERED})>0"
    update = '&" needs an Update."'
    cases = (
        ("@is_on=0", "@why_off"),
        ("@new_headers>0", f'"The headers of Games have changed. That"{update}'),
        ("@above_changes>0", f'"Games has changed in rows 1 to "&@above&", which Live does not follow. That"{update}'),
        ('@settings_trouble<>""', "@settings_trouble"),
        *(
            (f"{update_record.changes_on(name)}>0", f'"{name} has changed, and needs an Update."')
            for name in ("Players", "Lists", "Maps")
        ),
        ("@under>0", f'"Games goes on below row "&(@above+{WINDOW_ROWS})&", where Live stops. That"{update}'),
        ('@games_trouble<>""', "@games_trouble"),
        (
            f"@all_pins<{fact('pins')}",
            f'"What was row "&{_pinned_row()}&" of Games has changed or moved. Other games rest on it, so it"{update}',
        ),
        (
            f"AND({unnamed}>0,{has_numbered})",
            f'"Row "&{unnamed}&" of Games has no name, and may clash with another. Name it, or Update."',
        ),
        (f"@lines>{LINES}", f'"More than {LINES} players would move. That"{update}'),
        (f"ISERROR(SUM({sheet.span('after1', f'after{SEATS[-1]}')})+SUM(@*line_key))", f'"{NEEDS_AN_UPDATE}"'),
    )
    sheet.cell("any_trouble", f'IFERROR({first_of(*cases)},"{NEEDS_AN_UPDATE}")')
    some = '". The list is long, so only those who move are shown."'
    whole = '", with the moves since the last one."'
    unprinted = f'IF(@lines>{fact("printed")}," Only the first "&{fact("printed")}&" lines print.","")'
    sheet.cell("verdict", f'IF(@any_trouble="","{SHOWING}"&IF(@is_whole=1,{whole},{some})&{unprinted},@any_trouble)')
    _title(sheet)
