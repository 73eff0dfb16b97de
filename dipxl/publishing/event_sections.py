"""Builds the sections that show an event: its standings, awards, teams and boards.

An event's bulletin has them all. The list's bulletin, the printed papers, the site and the projector each take some.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence

from dipxl.events.awards import Award, awards
from dipxl.events.event import Board, Event
from dipxl.events.finding import current_event
from dipxl.events.league import Standing, league
from dipxl.events.wording import note_in_words, progress_in_words, rules_in_words
from dipxl.model.games import final_centres
from dipxl.model.ledger import Ledger
from dipxl.model.problems import stopping
from dipxl.model.table import Column, Table
from dipxl.model.words import figure, listing
from dipxl.publishing.document import Section, TableBlock
from dipxl.rating.standings import Standings

#: With more rounds than this, a page has no room for a column each.
_MOST_ROUND_COLUMNS = 6
TEAMS = "Teams"


def grid(
    title: str, headers: Sequence[str], rows: Sequence[Sequence[str]], summary: str = "", marked: Container[int] = ()
) -> TableBlock:
    """Returns a table of text. `headers` name a lead, such as Rank, then a name, then figures, and then any Note."""
    lead, name, *others = headers
    columns = [Column(header, "prose" if header == "Note" else "mixed") for header in others]
    return TableBlock(
        Table(title, title, summary, (Column(lead), Column(name, "name"), *columns), rows), "grid", marked
    )


def _with_summary(block: TableBlock, *sentences: str) -> TableBlock:
    """Returns the table with these sentences before its own summary."""
    summary = " ".join(filter(None, (*sentences, block.table.summary)))
    return block._replace(table=block.table._replace(summary=summary))


def _score_format(scores: Iterable[float]) -> Callable[[float], str]:
    """Returns a function that writes a score to as many places as any of these needs, up to two."""
    places = max((len(figure(score).partition(".")[2]) for score in scores), default=0)
    return lambda score: f"{round(score, places) + 0.0:.{places}f}"


def summary(event: Event) -> str:
    return f"{progress_in_words(event)} {rules_in_words(event)}"


def headline(event: Event, lines: Sequence[Standing]) -> str:
    """Returns a sentence that names the champion or leader. It is blank while nobody is first."""
    first = [line.player for line in lines if line.rank == 1]
    title = ("Champion" if event.is_over else "Leader") + ("s" if len(first) > 1 else "")
    return f"{title}: {listing(first)}." if first else ""


def standings(event: Event, lines: Sequence[Standing]) -> TableBlock:
    numbers = sorted({number for line in lines for number in line.rounds})
    numbers = numbers if 1 < len(numbers) <= _MOST_ROUND_COLUMNS else []
    write = _score_format(score for line in lines for score in (line.score, *line.rounds.values()))
    # When a whole round is out, the heading has said so.
    is_all_out = event.out == event.rounds.get(event.latest_round)
    rows = []
    for line in lines:
        dropped = line.dropped_rounds
        shown = {at: f"({write(score)})" if at in dropped else write(score) for at, score in line.rounds.items()}
        figures = [*(shown.get(number, "–") for number in numbers), write(line.score) if line.has_score else "–"]
        placed = f"Placed by {line.tie_break}" if line.tie_break else ""
        notes = (note_in_words(event, line, with_out=not is_all_out), placed)
        rows.append([str(line.rank or ""), line.player, *figures, ". ".join(filter(None, notes))])
    key = "A round in brackets is dropped." if numbers and any(line.dropped_rounds for line in lines) else ""
    headers = ["Rank", "Player", *(f"R{number}" for number in numbers), "Score", "Note"]
    return grid("Standings", headers, rows, key, {at for at, line in enumerate(lines) if line.rank == 1})


def _awards(event: Event, won: Sequence[Award]) -> Iterator[TableBlock]:
    write = _score_format(each.score for each in won)
    if rows := [[each.name, each.winner, write(each.score), each.note] for each in won if each.name != "Team"]:
        yield grid("Awards" if event.is_over else "Awards so far", ["Award", "Player", "Score", "Note"], rows)
    if teams := [each for each in won if each.name == "Team"]:
        rows = [[str(each.rank), each.winner, write(each.score), each.note] for each in teams]
        first = {at for at, each in enumerate(teams) if each.rank == 1}
        yield grid(TEAMS, ["Rank", "Team", "Score", "Note"], rows, marked=first)


def overall_tables(event: Event, ledger: Ledger) -> Iterator[TableBlock]:
    """Yields the standings, the awards and the teams, as far as the event has them."""
    lines = league(event, ledger)
    if event.outings:
        yield _with_summary(standings(event, lines), headline(event, lines))
    yield from _awards(event, awards(event, lines, ledger))


def boards_shown(event: Event) -> list[Board]:
    """Returns the boards that have players, the latest round first."""
    return [board for board in sorted(event.boards, key=lambda board: -(board.round or 0)) if board.game.players]


def board_heading(event: Event, board: Board) -> str:
    if not board.round:
        return board.game.name
    return f"Round {board.round}, board {board.label}{': the top board' if board is event.top_board else ''}"


def board_table(event: Event, board: Board) -> TableBlock:
    game, centres = board.game, final_centres(board.game)
    has_centres = bool(game.sharers) and any(game.centres)
    write = _score_format(board.scores or ())
    played = [power for power, seat in enumerate(game.seats) if seat]
    rows, is_shared = [], any(seat[1:] for seat in game.seats)
    for power in played:
        row = [game.map.powers[power] if game.map.has_powers else "", event.shown_at(board, power)]
        if has_centres:
            row.append("" if centres[power] is None else str(centres[power]))
        if board.scores:
            row.append(write(board.scores[power]))
        shared = event.shared_with(board, power)
        rows.append([*row, shared[:1].upper() + shared[1:]] if is_shared else row)
    state = "Still out." if board.is_out else "" if board.scores else "Not scored."
    headers = ["Power", "Player", *(["Centres"] if has_centres else []), *(["Score"] if board.scores else [])]
    winner = {at for at, power in enumerate(played) if game.sharers == (power,)}
    return grid(board_heading(event, board), [*headers, *(["Note"] if is_shared else [])], rows, state, winner)


def sections(event: Event, ledger: Ledger) -> list[Section]:
    """Returns a section for each of the overall tables, and then one for each board."""
    blocks = [*overall_tables(event, ledger), *(board_table(event, board) for board in boards_shown(event))]
    return [Section(block.table.title, [block]) for block in blocks]


def current_section(main_list: Standings) -> Section | None:
    """Returns the current event's standings. None if no listed event has any, or if errors stop them."""
    event = None if stopping(main_list.ledger.problems, "League") else current_event(main_list)
    lines = league(event, main_list.ledger) if event else []
    if not event or not any(line.outings for line in lines):
        return None
    block = _with_summary(standings(event, lines), progress_in_words(event), headline(event, lines))
    return Section(event.name, [block], "event")
