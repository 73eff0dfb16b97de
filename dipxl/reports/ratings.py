"""This module builds the Ratings sheet, which is the list itself.

The formula sheets find its first ten columns by position, so new ones go at the end.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, partial
from itertools import chain
from operator import itemgetter

from dipxl.model import look
from dipxl.model.ledger import Line
from dipxl.model.names import name_key
from dipxl.model.problems import Problem
from dipxl.model.table import Column, Table, Value
from dipxl.model.words import count, listing
from dipxl.rating import issues
from dipxl.rating.standings import TOP_BOARD_SIZE, TOP_BOARDS, Standings
from dipxl.reports.changes import rating_change
from dipxl.reports.titles import aliases, titled

_SINCE_ISSUE, _LAST_SIX, _LAST_PLAYED = "Since issue", "Last six", "Last played"
_SCORES_SHOWN = 6


def build(standings: Standings) -> Table:
    """Return the Ratings table, with the notes and advice for Checks."""
    return on_sheet(standings)._replace(problems=[*_notes(standings), *_advice(standings)])


def on_sheet(standings: Standings) -> Table:
    """Return a list's table with what only its sheet needs: its extra columns, and its players' other names."""
    figures = {
        Column(_SINCE_ISSUE, "change", standings.rating_decimals): _since_issue(standings),
        Column(_LAST_SIX): _last_scores(standings),
        Column(_LAST_PLAYED, "date"): _last_played(standings),
    }
    shown = {column: by_player for column, by_player in figures.items() if by_player is not None}
    players = [line.player for line in standings.lines]
    rows = list(zip(*(map(by_player.get, players) for by_player in shown.values()), strict=True))
    return table(standings)._replace(
        extra=Table("", "", "", tuple(shown), rows),
        later_headers=("±", "Status", *(column.header for column in figures)),
        aliases=aliases(standings),
    )


def _since_issue(standings: Standings) -> Mapping[str, Value] | None:
    """Return the change of each player who is on Changes, or None if there is no issue to compare with."""
    compared = issues.comparison(standings) if standings.ledger.issues or standings.settings.latest_issue else None
    if not compared:
        return None
    lines = issues.line_changes(compared.was, compared.now)
    return {now.player: rating_change(was, now, standings) for was, now in lines if now}


def _last_scores(standings: Standings) -> Mapping[str, Value]:
    """Return each player's latest scores as text, the latest last. A game that was reversed is not among them."""
    taken_back = {game.row for game in standings.selection.reversed_by.values()}
    games = [each for each in standings.history if each.sharers and each.game.row not in taken_back]
    players = chain.from_iterable([each.players for each in games])
    changes = chain.from_iterable([each.shown_changes(standings.rating_decimals) for each in games])
    scores: dict[str, list[float]] = defaultdict(list)
    for player, change in zip(players, changes, strict=True):
        scores[player].append(change)
    column = Column(_LAST_SIX, "change", standings.rating_decimals)
    shown = cache(partial(look.shown, column=column))
    return {player: ", ".join(map(shown, some[-_SCORES_SHOWN:])) for player, some in scores.items()}


def _last_played(standings: Standings) -> Mapping[str, Value] | None:
    """Return the day on which each player's latest game finished, or None if no game has a date."""
    dated = sorted(((game.finished, game.rated) for game in standings.games if game.finished), key=itemgetter(0))
    return {player: day for day, players in dated for player in players} or None


def _status(line: Line, standings: Standings) -> str | None:
    words = [] if line.rank else ["provisional"]
    return ", ".join(words if standings.ledger.is_active(line.player) else [*words, "inactive"]) or None


def table(standings: Standings) -> Table:
    """Return the Ratings table without any notes."""
    settings, system = standings.settings, standings.system
    wins: Counter[str] = Counter()
    draws: Counter[str] = Counter()
    last: dict[str, str] = {}
    for game in standings.games:
        for power in game.sharers:
            (draws if len(game.sharers) > 1 else wins)[game.rated[power]] += 1
        name = game.name
        for player in game.rated:
            last[player] = name
    has_margin = system.margin("") is not None
    has_status = settings.minimum_games or (settings.inactive_after and settings.list_inactive_players)
    rows = []
    for place, line in enumerate(standings.lines):
        rank, player, rating, peak, games, _ = line
        won, drawn = wins[player], draws[player]
        board = place // TOP_BOARD_SIZE + 1 if rank and place < TOP_BOARD_SIZE * TOP_BOARDS else None
        row: tuple[Value, ...] = (
            rank,
            player,
            rating,
            peak,
            games,
            won,
            drawn,
            games - won - drawn,
            board,
            last.get(player),
        )
        if has_margin:
            row += (system.margin(player),)
        if has_status:
            row += (_status(line, standings),)
        rows.append(row)
    columns = [
        Column("Rank", "number"),
        Column("Player", "name"),
        *(Column(header, "number", standings.rating_decimals) for header in ("Rating", "Peak")),
        *(Column(header, "number") for header in ("Games", "Wins", "Draws", "Losses", "Board")),
        Column("Last game"),
    ]
    remarks = [] if settings.system == "ODD" else [f"Rated by {settings.system}."]
    if has_margin:
        columns.append(Column("±", "number"))
    if has_status:
        columns.append(Column("Status"))
    if settings.minimum_games:
        remarks.append(f"A rank takes {count(settings.minimum_games, 'game')}.")
    return titled("Ratings", standings, columns, rows, " ".join(remarks), len(standings.top_board))


def system_named_in(summary: str) -> str:
    """Return the system by which a Ratings sheet was rated, going by the summary that `build` gave it."""
    named = re.findall(r"\bRated by (\w+)\.", summary)
    return named[-1] if named else "ODD"


def _advice(standings: Standings) -> Iterator[Problem]:
    """Yield remarks on settings that may not do what the keeper expects."""
    ledger, settings = standings.ledger, standings.settings
    one_of_each_kind = {(game.press, game.variant, game.map.name): game for game in standings.games}.values()
    kinds = {
        "Press": {name_key(game.press): game for game in one_of_each_kind if game.press},
        "Variant": {name_key(game.variant or game.map.name): game for game in one_of_each_kind},
    }
    for header, games in kinds.items():
        if len(games) > 1 and not ledger.lists:
            values = [game.press if header == "Press" else game.variant or game.map.name for game in games.values()]
            message = (
                f"Games with {header} {listing(values, most=5)} are all rated together. To part them, add a sheet "
                f"called Lists with the headers List and {header}, and a row for each list."
            )
            yield Problem("note", list(games.values())[-1].spot(header), "games rated together", message)
    if settings.inactive_after and settings.list_inactive_players and ledger.lapsed:
        message = "Inactive players are marked, but still listed and ranked. To hide them, type no here."
        yield Problem("note", ledger.setting_spots.get("List inactive players"), "inactive players", message)
    if settings.from_ and settings.to and settings.from_ > settings.to:
        message = "From is later than To, so no game counts. Mend one of them."
        yield Problem("warning", ledger.setting_spots.get("From"), "unclear settings", message)


def _notes(standings: Standings) -> Iterator[Problem]:
    """Yield notes on players who have no rated game, and on opening figures."""
    ratings = standings.ratings
    unrated = {
        stint.player: game
        for game in standings.games
        for seat in game.seats
        if len(seat) > 1
        for stint in seat
        if stint.player not in ratings
    }
    if unrated:
        message = (
            f"Not on Ratings, having no rated game: {listing(unrated)}. A power that loses is rated to its "
            "first player, and one that wins or draws to its last."
        )
        yield Problem("note", next(iter(unrated.values())).spot(), "players with no rated game", message)
    for player in standings.ledger.players.values():
        if player.opening_rating is not None and standings.settings.system != "ODD":
            message = f"Opening ratings are ODD's, so {standings.settings.system} starts everyone afresh."
            yield Problem("note", player.spot, "opening figures", message)
            return
        if player.opening_rating is not None or player.opening_ladder:
            message = (
                "This list continues from opening figures. If they already include a game on Games, "
                "set its Status to unrated, or it will count twice."
            )
            yield Problem("note", player.spot, "opening figures", message)
            return
