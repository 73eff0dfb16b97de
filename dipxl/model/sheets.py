"""The declaration of each of dipxl's sheets. The reports' are in `report_sheets.py`.

Reading, merging, editing, adding, the page and the manual all follow from these, so nothing else lists the sheets.
"""

from typing import Literal, NamedTuple

from dipxl.model.circuits import CIRCUIT_FIELDS, PLACE_FIELDS
from dipxl.model.columns import APPLICANT_FIELDS, GAME_FIELDS, MAP_FIELDS, NOTES, PLAYER_FIELDS, SETTING_FIELDS, Field
from dipxl.model.events import ENTRANT_FIELDS, EVENT_FIELDS
from dipxl.model.report_sheets import REPORT_SHEETS, ReportSheet
from dipxl.model.settings import MAIN_LIST, OPTIONS


class InputSheet(NamedTuple):
    """A sheet that the keeper types in, and that an Update only reads."""

    name: str
    #: Its place among dipxl's tabs: lower numbers come first.
    tab: int
    #: What it is for, in a sentence for a keeper.
    about: str
    #: What one of its records is called in a message.
    noun: str
    #: Its columns, as a new sheet has them.
    fields: tuple[Field, ...]
    #: The columns that tell one record from another. A sheet that lacks the first is the keeper's own. Games has
    #: none, as `matching.py` tells games apart, and Settings is one record.
    key: tuple[str, ...] = ()
    #: The line under its title that says what to type.
    help: str = ""
    #: The columns that may name a person or hold a remark. The lineage keeps only a checksum of their cells, as it
    #: does of the keeper's own columns.
    private: tuple[str, ...] = ()
    #: True if any setting or column of Games can be a header too, so that only the key is a fixed column.
    has_open_headers: bool = False
    #: True for a name that earlier releases left to the keeper. See `reading/sheets/new_names.py`.
    is_new: bool = False
    #: The columns, and the rows by name, that decide the main list's ratings. An import only names them.
    moves_ratings: tuple[str, ...] = ()

    @property
    def fixed_fields(self) -> tuple[Field, ...]:
        """The columns that are looked for when the sheet is read."""
        return tuple(field for field in self.fields if not self.has_open_headers or field.name in self.key)


class OtherSheet(NamedTuple):
    """A sheet of formulas, or one on which an Update keeps its own records."""

    name: str
    #: Its place among dipxl's tabs. None for a hidden sheet, which goes at the end.
    tab: int | None
    about: str
    #: Further names that the tab may have, where its own is taken.
    spare_names: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        """Each name that the tab may have, the usual one first."""
        return self.name, *self.spare_names


_FILTER = "Lets in only the games with this {}. Also: either; or, not this, and * for anything. Blank: all."
_HOLDS: dict[str, Literal["date", "number"]] = {"date": "date", "count": "number"}
LIST_FIELDS = (
    Field("List", f"The name of the list and of its sheet. A row called {MAIN_LIST} is for the main list.", width=24),
    *(Field(header, _FILTER.format(header), width=16) for header in ("Press", "Variant", "Event")),
    *(
        Field(each.name, f"{each.help} Blank: as on Settings.", (), _HOLDS.get(each.holds, "text"), each.choices)
        for each in OPTIONS
        if each.name in ("Variants", "System", "From", "To", "Minimum games")
    ),
    NOTES._replace(width=30),
)

#: Last Update stores these in this order, so a new one goes at the end.
_INPUTS = (
    InputSheet(
        "Games", 20, "The results.", "game", GAME_FIELDS, private=("Notes", "Player", "First name", "Player ID")
    ),
    InputSheet(
        "Players",
        180,
        "Other spellings of a name, and opening figures.",
        "player",
        PLAYER_FIELDS,
        key=("Player",),
        help="Nobody has to be listed here. Add a player to join his spellings, or to give him opening figures.",
        private=("Player", "First name", "Player ID", "Also known as", "Sort as"),
        moves_ratings=("Opening rating", "Opening peak", "Opening ladder"),
    ),
    InputSheet("Settings", 190, "The list's name and its rules.", "setting", SETTING_FIELDS),
    InputSheet(
        "Applicants",
        220,
        "Those who want a game, to be seated on Boards.",
        "applicant",
        APPLICANT_FIELDS,
        key=("Player",),
        help="List those who want a game, in the order they asked. Update seats them on Boards.",
        private=("Player", "Seated", "Keep apart"),
    ),
    InputSheet(
        "Lists",
        200,
        "Further lists, such as one for gunboat or for a season.",
        "list",
        LIST_FIELDS,
        key=("List",),
        help="A row for each further list. A header is a setting to change, or a column of Games to filter by.",
        has_open_headers=True,
        moves_ratings=(MAIN_LIST,),
    ),
    InputSheet(
        "Maps",
        210,
        "The powers of other maps.",
        "map",
        MAP_FIELDS,
        key=("Map",),
        help="A row for each other map, under the name that its games have as their Variant.",
    ),
    InputSheet(
        "Events",
        160,
        "Tournaments and seasons, and how each is scored.",
        "event",
        EVENT_FIELDS,
        key=("Event",),
        help="A row for each tournament or season; only its name is needed. Update scores it on League.",
    ),
    InputSheet(
        "Entrants",
        170,
        "Who plays in an event, to be seated on Next Round.",
        "entrant",
        ENTRANT_FIELDS,
        key=("Player", "Event"),
        help="A row for each player of an event. Update seats them on Next Round.",
        private=("Event", "Player", "Rounds", "Team", "Keep apart", "Spare", "Ranked", "Handicap"),
    ),
    InputSheet(
        "Places",
        172,
        "The final order of each tournament, for circuits.",
        "place",
        PLACE_FIELDS,
        key=("Player", "Event"),
        help="A row for each player of a tournament. One that dipxl ran and closed needs no rows.",
        private=("Event", "Player"),
        is_new=True,
    ),
    InputSheet(
        "Circuits",
        174,
        "Rankings that add up places across tournaments.",
        "circuit",
        CIRCUIT_FIELDS,
        key=("Circuit",),
        help="A row for each ranking; only its name is needed. Update adds it up on Circuit Standings.",
        is_new=True,
    ),
)
LIVE = OtherSheet("Live", 25, "The list as an Update would make it now, which moves as results are typed.")
_FORMULAS = (
    OtherSheet("Start", 10, "The top board with its chart, and a line that says whether the reports are up to date."),
    LIVE,
    OtherSheet("Player Card", 140, "One player's figures, his record by power, his latest games and their chart."),
    OtherSheet("Calculator", 150, "What a game would score, or would have scored."),
)
CHECKS = OtherSheet("Checks", 120, "Errors, warnings and notes, worst first. Of one kind, the first fifty and a count.")
EDITS = OtherSheet("Edits", 130, "What each Update found changed on Games.", ("Edits 2", "Edits 3"))
PUBLISHED = OtherSheet("Published", 300, "Every issue's players and games. It is only ever added to.")
LAST_UPDATE = OtherSheet("Last Update", None, "What the last Update saw and found, for the sheets of formulas.")
LINEAGE = OtherSheet("Lineage", None, "What changed at each Update, for merging copies.", ("Lineage 2", "Lineage 3"))
LIVE_FIGURES = OtherSheet("Live Figures", None, "What the last Update stored for Live.")
LIVE_WORKINGS = OtherSheet("Live Workings", None, "The formulas behind Live.")
_RECORDS = (CHECKS, EDITS, PUBLISHED, LAST_UPDATE, LINEAGE, LIVE_FIGURES, LIVE_WORKINGS)
#: English Excel keeps the name History for itself, and will not rename a sheet to it. A space gets round that.
SPARE_NAMES = {"History": "History "}

#: Each of these is by name.
INPUT_SHEETS = {sheet.name: sheet for sheet in _INPUTS}
FORMULA_SHEETS = {sheet.name: sheet for sheet in _FORMULAS}
#: The sheets that are drawn once, in the stock workbook, and copied from there into a keeper's.
STOCK_SHEETS: dict[str, OtherSheet | InputSheet] = {**FORMULA_SHEETS, **INPUT_SHEETS}
SHEETS: dict[str, OtherSheet | InputSheet | ReportSheet] = {
    **STOCK_SHEETS,
    **REPORT_SHEETS,
    **{sheet.name: sheet for sheet in _RECORDS},
}

#: Each name under which a sheet that dipxl writes may stand. Such a sheet is dipxl's only if it bears the mark.
DIPXL_SHEETS = (
    *REPORT_SHEETS,
    *SPARE_NAMES.values(),
    *(name for sheet in (*_FORMULAS, *_RECORDS) for name in sheet.names),
)
_TABS = {name: sheet.tab for name, sheet in SHEETS.items() if sheet.tab}
_TABS |= {spare: _TABS[name] for name, spare in SPARE_NAMES.items()}
#: dipxl's visible tabs in order of use. The further lists go straight after Ratings.
TAB_ORDER = tuple(sorted(_TABS, key=_TABS.__getitem__))
