"""Certificates: for an ANTARES rank, the Over 1000 Club, a complete victory tour, and an event's awards."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from dipxl.events.awards import Award, awards
from dipxl.events.event import Event
from dipxl.events.league import league
from dipxl.events.wording import progress_in_words
from dipxl.model.games import Game
from dipxl.model.names import name_key
from dipxl.model.powers import POWERS
from dipxl.model.problems import stopping
from dipxl.model.words import count, day, figure, listing
from dipxl.publishing.site.index import Index, JsonObject, slug
from dipxl.rating.printed_list import CLUB, CLUB_PEAK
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


def _ranks(index: Index) -> Iterator[Certificate]:
    if stopping(index.ledger.problems, "ANTARES"):
        return
    table = antares.build(index.standings)
    for row in table.rows:
        line: dict[str, JsonObject] = dict(zip(table.headers, row, strict=True))
        if line["Rank"] and line["Games"]:
            rank, points = line["Rank"].removesuffix("*"), figure(line["Points"])
            years = (
                ". Years of play are not on record"
                if line["Years"] is None
                else f", after {count(line['Years'], 'year')} of play"
            )
            detail = (
                f"With {points} {'point' if points == '1' else 'points'} from {count(line['Games'], 'game')}{years}."
            )
            yield Certificate(line["Player"], "antares", f"ANTARES {rank}", "holds the ANTARES rank of", rank, detail)


def _club(index: Index) -> Iterator[Certificate]:
    printed = index.editions[0].printed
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
    for each in (*_awards(index), *_club(index), *_tours(tours), *_ranks(index)):
        earned.setdefault(each.player, {}).setdefault(each.link, each[1:])
    return {player: list(his.values()) for player, his in earned.items()}
