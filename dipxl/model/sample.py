"""What dipxl knows of its own sample, so that nothing invented outlasts the sample's games."""

from collections.abc import Iterable

from dipxl.model.games import Game

#: The invented applicants, with their preferences.
APPLICANTS = {
    "Desmond Pike": "EFI",
    "Piers Gallagher": "RGF",
    "Jonas Whitlock": "ERITFAG",
    "Rosa Ibáñez": "FTIRAEG",
    "Basil Okonkwo": "TGRFIEA",
    "Maud Ellery": "ATFRGEI",
    "Nikhil Rao": "TEAFIRG",
    "Vera Kowalczyk": "EIRGFAT",
}
#: Each of the sample's games seats at least one of these.
REGULARS = ("Basil Okonkwo", "Desmond Pike", "Jonas Whitlock", "Odile St. Clair", "Silas Drummond")
NOTICE = "The games and players here are invented. To start your own list, delete their rows on Games and Players."
_SEATED = "+".join(f'COUNTIF(INDIRECT("Games!A1:Z200"),"{name}")' for name in REGULARS)
#: A whole formula that shows the notice for as long as Games has any of the sample's games.
NOTICE_FORMULA = f'IFERROR(IF({_SEATED}>0,"{NOTICE}",""),"")'


def is_among(games: Iterable[Game]) -> bool:
    """True if any of these games is one of the sample's."""
    return any(stint.player in REGULARS for game in games for seat in game.seats for stint in seat)
