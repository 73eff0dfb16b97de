"""The layout of Live Figures, the hidden sheet on which each Update stores what the formulas behind Live need.

Live replays the games in a window of rows at the foot of Games, from the ratings that stood before them. A row whose
signature is stored here counts as the Update read it. The formulas read any other row, or else Live shows nothing.

Column A holds the facts named below. The other columns make five lists, which stand side by side.
"""

from dipxl.model.columns import CENTRE_HEADERS
from dipxl.model.grid import letters
from dipxl.model.powers import POWERS
from dipxl.model.sheets import LIVE_FIGURES
from dipxl.model.table import HEADER_ROW

SHEET = LIVE_FIGURES.name
#: Raise this with any change to the layout or its meaning. Formulas that know another number show no figures.
LAYOUT = 1

#: The window has room for so many of the rows that an Update read, and for so many rows in all.
STORED_ROWS, WINDOW_ROWS = 250, 310
#: A list of so many players is shown whole. Of a longer one, only those who move are shown.
WHOLE_LIST = 300
#: Live's lines, which leave room for newcomers.
LINES = 350
#: So many lines are sure to fit on Live's first page. It prints no fewer, which leaves a short list room to grow.
FIRST_PAGE = 40
#: The row of Live's header. The list and the latest game start under it.
TOP = 5
#: Live's line starts with these words only while figures are shown.
SHOWING = "As an Update would make it now"
#: The players whose ratings the formulas can work out: a whole list, or everyone in the window and the arrivals.
MOST_PLAYERS = 2100
#: The players whom a workbook may name in all.
MOST_KNOWN = 50_000
#: The players whom changed rows may bring in, beyond those that the Update expected.
MOST_ARRIVALS = 350
#: A rating or a stake beyond this is not followed, so that `PROVISIONAL` keeps the two kinds of player apart.
LARGEST_RATING, LARGEST_STAKE = 100_000, 1000
#: This is taken off a provisional player's rating to make his standing, by which the list is sorted.
PROVISIONAL = 2_000_000

#: It starts each text that is looked up, so that none passes for a number or a header, and parts a signature's cells.
BAR = "¦"
#: The columns of Games whose cells make a row's signature, after Finished. Beside is a column next to Result into
#: which a draw may have spilled. The other columns cannot change a rating.
SIGNED = (
    *("Game", *POWERS, "Result", "Status", *CENTRE_HEADERS),
    *("Last year", "Event", "Round", "Board", "Variant", "Medium", "GM", "Beside"),
)
#: So much of a signature is looked up, since MATCH takes at most 255 characters.
LOOKED_UP = 200
WILDCARDS = "~*?"

DAY = 86_400
#: A game's place in Boardman order is 1000 times its year plus a number for its letters, or else one of these.
NO_NUMBER, REVERSAL, UNSURE = 2_200_000, 2_300_000, -1
#: The values of the column naming. An unnamed game is called Game and its number, which a typed name may clash with.
UNNAMED, NUMBERED = 1, 2

#: The settings that Live follows when its window holds the whole list.
FOLLOWED = ("Entry rating", "Stake", "Handicap")
#: The columns of no fixed length that are searched.
SEARCHED = ("spelling", "player key")
FACTS = (
    *("layout", "stamp", "obstacle", "list name", "tab", "headers", "first row", "Finished", *SIGNED),
    *("Order", "Rounding", "From", "To", "earliest", "latest", "is postal", "has maps"),
    *(f"{setting}{what}" for setting in FOLLOWED for what in ("", " row")),
    *("settings tab", "setting names", "setting values", "value column"),
    *("carried", "floor", "pins", "unnamed row", "has numbered"),
    *("expected", "newcomer", "is whole", "reserved", "vocabulary", *(f"{name} end" for name in SEARCHED)),
    *("List name row", "printed"),
)

#: Each row of the window that holds anything. A frozen game is in the stored ratings already, and is not replayed. A
#: pinned row must stay as it is, and keep its order among the others. A row with a ditto mark follows the one above.
_ROWS = (
    *("lookup", "signature", "row", "counts", "frozen", "pin", "follows", "moment", "place", "order"),
    *("name key", "naming", "sharers", *(f"player {seat}" for seat in range(1, len(POWERS) + 1))),
)
#: Each player. Those whom the Update expects to be listed or replayed come first, and the last stands for a newcomer.
PLAYERS = ("name", "base", "needs", "hidden", "last rating", "last rank", "outside", "filing", "keys")
#: Each text that a seat may hold, with the token of its first and its last player. An expected player's token is his
#: number, and another's is his number as `[#12]`.
SPELLINGS = ("spelling", "first", "last", "any case", "plain")
#: Each Finished cell in the window that is not a bare date. Then the key of every name, and of each game above.
_OTHERS = ("date", "its moment", "player key", "older key")
COLUMNS = ("facts", *_ROWS, *PLAYERS, *SPELLINGS, *_OTHERS)


def fact(name: str) -> str:
    """A fact's cell, as part of a formula."""
    return f"'{SHEET}'!$A${HEADER_ROW + 1 + FACTS.index(name)}"


def column(name: str) -> str:
    """A column from row 1, as part of a formula. It ends soon, as some programs visit every cell of a range."""
    letter = letters(COLUMNS.index(name))
    if name in SEARCHED:
        return f"INDIRECT(\"'{SHEET}'!{letter}1:{letter}\"&{fact(f'{name} end')})"
    if name in (*_ROWS, "date", "its moment"):
        return f"'{SHEET}'!${letter}$1:${letter}${HEADER_ROW + WINDOW_ROWS + 1}"
    if name in ("outside", "older key"):  # These are counted, which no program is slow at.
        return f"'{SHEET}'!${letter}:${letter}"
    return f"'{SHEET}'!${letter}$1:${letter}${HEADER_ROW + MOST_KNOWN + 1}"
