"""Certificates: for an ANTARES rank, the Over 1000 Club, a complete victory tour, and an event's awards."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from dipxl.events.awards import Award, awards
from dipxl.events.event import Event
from dipxl.events.league import league
from dipxl.events.wording import progress_in_words
from dipxl.model.games import Game
from dipxl.model.links import slug
from dipxl.model.names import name_key
from dipxl.model.powers import POWERS
from dipxl.model.problems import stopping
from dipxl.model.words import count, day, figure, listing
from dipxl.publishing.site.index import Index, JsonObject
from dipxl.rating import printed_list
from dipxl.rating.printed_list import CLUB, CLUB_PEAK
from dipxl.rating.standings import Standings
from dipxl.rating.systems.antares import whole_years
from dipxl.reports import antares


class Certificate(NamedTuple):
    """A certificate reads: This is to certify that `player`, `deed`, `honour`. `detail` follows in smaller type."""

    player: str
    link: str
    #: What his page calls it.
    name: str
    deed: str
    honour: str
    detail: str


def _with_everyone(standings: Standings) -> Standings:
    """Returns a list with the inactive players whom it hides, since they keep what they have earned."""
    ledger = standings.ledger
    if all(map(ledger.is_shown, (*standings.ratings, *ledger.lapsed, *ledger.players))):
        return standings
    return Standings(ledger._replace(settings=ledger.settings._replace(list_inactive_players=True)))


def _ranks(standings: Standings) -> Iterator[Certificate]:
    """Yields the ANTARES certificates, if the list uses ANTARES.

    A rank takes years of play. Without Started, the dates of a player's games must show them.
    """
    settings = standings.settings
    if "ANTARES" not in (*settings.extra_sheets, *settings.sections) or stopping(standings.ledger.problems, "ANTARES"):
        return
    dated = sorted(((game.finished, game.players) for game in standings.games if game.finished), reverse=True)
    first_days = {player: finished for finished, players in dated for player in players}
    today = settings.as_of or (dated[0][0] if dated else None)
    needed = {level.name: level.years for level in settings.rank_table}
    table = antares.build(standings)
    for row in table.rows:
        line: dict[str, JsonObject] = dict(zip(table.headers, row, strict=True))
        rank, points, years = (line["Rank"] or "").removesuffix("*"), figure(line["Points"]), line["Years"]
        shown = whole_years(first_days.get(line["Player"]), today) or 0 if years is None else years
        if rank and line["Games"] and shown >= needed.get(rank, 0):
            after = (
                f", after {'at least ' * (years is None)}{count(shown, 'year')} of play" if shown or years == 0 else ""
            )
            detail = (
                f"With {points} {'point' if points == '1' else 'points'} from {count(line['Games'], 'game')}{after}."
            )
            yield Certificate(line["Player"], "antares", f"ANTARES {rank}", "holds the ANTARES rank of", rank, detail)


def _club(standings: Standings) -> Iterator[Certificate]:
    printed = printed_list.whole(standings)
    for line in printed.club:
        detail = f"For a rating of {CLUB_PEAK} or more, with a peak of {printed.figure(line.peak)}."
        yield Certificate(line.player, "club", CLUB, "is a member of the", CLUB, detail)


def _tours(tours: Mapping[str, Mapping[str, Game]]) -> Iterator[Certificate]:
    for player, tour in tours.items():
        if len(tour) == len(POWERS):
            wins = listing(f"{power} in {tour[power].name}" for power in POWERS)
            last = list(tour.values())[-1].finished
            detail = f"For winning as {wins}." + (f" Completed on {day(last)}." if last else "")
            yield Certificate(
                player, "tour", "Victory tour", "has won with all seven powers: a", "Victory Tour", detail
            )


def _award(event: Event, link: str, award: Award, player: str) -> Certificate:
    honour = "Best Team" if award.name == "Team" else award.name
    score = f"With a score of {figure(award.score)}"
    if award.name == "Team":
        detail = f"As a member of {award.winner}. {score}."
    elif award.game:
        detail = f"{score} in {award.game}" + (f" ({award.note})." if award.note else ".")
    else:
        detail = f"{score}."
    deed = f"{'won' if event.is_over else 'holds'}, at {event.name}, the title of"
    if not event.is_over:
        detail += f" {progress_in_words(event)}"
    return Certificate(player, f"{link}-{slug(honour)}", f"{event.name}: {honour}", deed, honour, detail)


def _awards(index: Index) -> Iterator[Certificate]:
    """Yields a certificate for each award of an event that is over.

    An event that does not say how many rounds it has gives them as they stand, whenever no board is out.
    """
    for event, link in zip(index.events, index.event_links, strict=True):
        if not event.name or not (event.is_over or (event.rules.rounds is None and not event.out)):
            continue
        lines = league(event, index.ledger)
        scored = {line.player for line in lines if line.outings}
        for award in awards(event, lines, index.ledger):
            winners = [award.winner]
            if award.name == "Team":
                winners = [
                    each.player for each in event.rules.entrants if name_key(each.team) == name_key(award.winner)
                ]
            for player in winners:
                if award.rank == 1 and player in scored:
                    yield _award(event, link, award, player)


def certificates(index: Index, tours: Mapping[str, Mapping[str, Game]]) -> dict[str, list[JsonObject]]:
    """Returns each player's certificates. `tours` has each player's first win with each power."""
    earned: dict[str, dict[str, JsonObject]] = {}
    everyone = _with_everyone(index.standings)
    for each in (*_awards(index), *_club(everyone), *_tours(tours), *_ranks(everyone)):
        earned.setdefault(each.player, {}).setdefault(each.link, each[1:])
    return {player: list(his.values()) for player, his in earned.items()}
