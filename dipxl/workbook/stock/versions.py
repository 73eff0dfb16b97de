"""Each version of each formula sheet: how to know it as it was drawn, and where a keeper types on it.

To change a formula sheet: raise `mark.SHEET_VERSION`, draw the stock again, and add the new version here with the
fingerprint that the failing test gives. An entry cell must keep its address in every later version.
"""

from typing import NamedTuple


class SheetVersion(NamedTuple):
    """A SheetVersion describes one release's drawing of a formula sheet."""

    #: As `fingerprint.fingerprint` gives it.
    fingerprint: str
    #: The cells whose values are carried over, and so are no change.
    entries: tuple[str, ...]
    #: What a keeper goes without if he keeps the version before.
    mends: str = ""


#: In a workbook of sample games, this row of Start, counted from 1, says that they are invented.
SAMPLE_LINE_ROW = 4
#: Versions 1 and 2 said so in this row, in these words, which stayed when the games had gone.
OLD_SAMPLE_ROW = 23
OLD_SAMPLE_LINE = (
    "The sample games and players are invented. Delete their rows, or start afresh with dipxl new --empty."
)
_SAMPLE_LINE = (f"A{OLD_SAMPLE_ROW}",)
_SEATS = tuple(f"{column}{row}" for column in "BCD" for row in range(7, 14))

VERSIONS = {
    "Start": {
        1: SheetVersion("d3257a11eed6efa4", _SAMPLE_LINE),
        2: SheetVersion("62565bbf044a7a04", _SAMPLE_LINE, "notices a new column, and changes on every input sheet"),
        3: SheetVersion(
            "3fc0561e965600eb",
            (*_SAMPLE_LINE, f"A{SAMPLE_LINE_ROW}"),
            "has links to the sheets, and better advice on what-ifs",
        ),
    },
    "Live": {3: SheetVersion("6ef7bd49831fe1c7", ())},
    "Player Card": {
        1: SheetVersion("eef48c5ed637cd17", ("B5",)),
        2: SheetVersion("9bef1507531c9664", ("B5",), "shows the record by power, and provisional players"),
        3: SheetVersion(
            "9a3a3b3d7ac26e94", ("B5",), "prints on one page, and needs no Start to say when it is out of date"
        ),
    },
    "Calculator": {
        1: SheetVersion("c4979f5090464792", _SEATS),
        2: SheetVersion(
            "cc45c0e2fe676b25",
            (*_SEATS, "B4"),
            "loads past games, and is not misled by a column inserted on Settings, by lost under Shares?, by a "
            "provisional player, or by a System other than ODD",
        ),
        3: SheetVersion(
            "2f0ccd0aba9147b7",
            (*_SEATS, "B4"),
            "knows the rating of a player who is hidden as inactive, and needs no Start to say when it is out of date",
        ),
    },
}
