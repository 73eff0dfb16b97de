"""An event's awards: its champion, the top board's winner, the best game with each power, and the teams.

Unranked players win no award of their own, but score for their teams. Of two equal games with a power, the one with
more centres is the better. With Best country by centres, the centres come first and then the score.
"""

from collections.abc import Iterator, Sequence
from math import fsum
from typing import NamedTuple

from dipxl.events.event import Event, Outing
from dipxl.events.league import PLACES, Standing, centres_of, top_board_places
from dipxl.model.ledger import Ledger
from dipxl.model.names import name_key
from dipxl.model.powers import POWERS
from dipxl.model.words import count, figure


class Award(NamedTuple):
    name: str
    rank: int
    #: A player or a team.
    winner: str
    score: float
    game: str = ""
    note: str = ""


def _for_game(name: str, outing: Outing, with_power: bool = False) -> Award:
    game, centres = outing.board.game, centres_of(outing)
    notes = [game.map.powers[outing.power]] if with_power and game.map.has_powers else []
    if centres is not None:
        notes.append(count(centres, "centre"))
    return Award(name, 1, outing.player, outing.score, game.name, ", ".join(notes))


def _best_powers(event: Event) -> Iterator[Award]:
    def merit(outing: Outing) -> tuple[float, float]:
        score, centres = round(outing.score, PLACES), centres_of(outing) or 0
        return (centres, score) if event.rules.best_country_by == "centres" else (score, centres)

    by_power: dict[str, list[Outing]] = {name: [] for name in POWERS}
    for outing in event.outings:
        if outing.board.game.map.has_powers and outing.player not in event.unranked:
            by_power.setdefault(outing.board.game.map.powers[outing.power], []).append(outing)
    for name, outings in by_power.items():
        best = max(map(merit, outings), default=None)
        yield from (_for_game(f"Best {name}", outing) for outing in outings if merit(outing) == best)


def _teams(event: Event, lines: Sequence[Standing]) -> Iterator[Award]:
    spelled: dict[str, str] = {}
    team_of = {each.player: spelled.setdefault(name_key(each.team), each.team) for each in event.rules.entrants}
    members: dict[str, list[Standing]] = {}
    for line in sorted(lines, key=lambda line: -round(line.score, PLACES)):
        if line.has_score and team_of.get(line.player):
            members.setdefault(team_of[line.player], []).append(line)
    counted = {team: its[: event.rules.team_size] for team, its in members.items()}
    scores = {team: round(fsum(line.score for line in its), PLACES) for team, its in counted.items()}
    for team in sorted(scores, key=lambda team: (-scores[team], name_key(team))):
        rank = 1 + sum(score > scores[team] for score in scores.values())
        note = ", ".join(f"{line.player} {figure(line.score)}" for line in counted[team])
        yield Award("Team", rank, team, scores[team], note=note)


def awards(event: Event, lines: Sequence[Standing], ledger: Ledger) -> list[Award]:
    """Returns an event's awards, given its standings. It has a leader until it is over, and then a champion."""
    first = "Champion" if event.is_over else "Leader"
    found = [Award(first, 1, line.player, line.score, note=line.tie_break) for line in lines if line.rank == 1]
    for group in top_board_places(event, ledger)[:1]:
        found += [_for_game("Top board winner", outing, with_power=True) for outing in group]
    return [*found, *_best_powers(event), *_teams(event, lines)]
