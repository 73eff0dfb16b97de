"""What a bulletin and the site tell players besides the figures: corrections, games not rated, and whom to write to."""

from dipxl.model.ledger import Ruling
from dipxl.model.settings import Settings
from dipxl.model.words import count, game_called
from dipxl.publishing.document import Item
from dipxl.rating.standings import Standings


def _as_sentence(text: str) -> str:
    return text if not text or text[-1] in ".!?" else f"{text}."


def ruling_item(ruling: Ruling) -> Item:
    moved = f"{'It' if ruling.is_alone else 'With other corrections, it'} moved {count(ruling.moved, 'player')}."
    change = f"was {ruling.was}, and is now {ruling.now}" if ruling.was else ruling.now
    said = f"{change}. {moved if ruling.moved else 'It moved nobody.'}"
    return Item(game_called(ruling.subject, capital=True), f"{said} {_as_sentence(ruling.reason)}".strip())


def not_rated(standings: Standings) -> list[Item]:
    """Returns the games of a list that are disputed and, if Bulletin sections asks, every other that is not rated."""
    ledger, wants_all = standings.ledger, "not rated" in standings.settings.sections
    return [
        Item(game.name, _as_sentence(why))
        for game, why in standings.selection.left_out
        if game.row not in ledger.excluded and (game.is_disputed or (wants_all and game.status != "playing"))
    ]


def contact(settings: Settings) -> str:
    """Returns a sentence that says where to report an error. Blank if Settings names nobody."""
    whom = ", ".join(filter(None, (settings.keeper, settings.contact)))
    return _as_sentence(f"Report any error to {whom}") if whom else ""


def rules(standings: Standings) -> str:
    """Returns a list's rules as one paragraph."""
    settings, system = standings.settings, standings.system
    said = [
        f"Ratings are by {system.credit}. Everyone starts at {system.entry:g}.",
        system.rule(),
        "In a draw, each loser's payment is divided among the sharers." if settings.system == "ODD" else "",
        "A power that loses is rated to its first player, and one that wins or draws to its last.",
        "Only postal games with a Boardman number count." if settings.eligibility == "postal" else "",
        f"A rank takes {count(settings.minimum_games, 'game')}." if settings.minimum_games else "",
    ]
    return " ".join(filter(None, said))


def without_checks(text: str) -> str:
    """Returns a report's words without their advice to see Checks, which only the keeper has."""
    return text.replace(": see Checks", "")
