"""A round's papers, as one web page to print: the board call by board and by name, result slips, and the standings.

Each part starts a page, and is made of blocks that are never split: a board, a slip, or a page's worth of names.
"""

from collections.abc import Container, Iterator, Sequence
from html import escape
from itertools import accumulate
from math import ceil

from dipxl.events.event import Board, Event
from dipxl.events.league import league
from dipxl.model.ledger import Ledger
from dipxl.model.look import text_width
from dipxl.model.problems import Refusal
from dipxl.model.scorings import TYPED
from dipxl.publishing.document import TableBlock
from dipxl.publishing.event_sections import board_heading, grid, standings, summary
from dipxl.publishing.html_writer import table_html, web_page
from dipxl.publishing.output import finished

PARTS = ("Board call", "Board call by name", "Result slips", "Standings")
# What fits under a heading on A4 or Letter, in a wide typeface: boards, slips, lines of a table, and letters in a line.
_BOARDS_A_PAGE, _SLIPS_A_PAGE, _NAME_COLUMNS_A_PAGE = 6, 2, 2
_NAME_LINES, _STANDING_LINES = 39, 44
_NAME_LETTERS, _STANDING_LETTERS, _FIGURE_LETTERS = 21, 72, 8


def _split(block: TableBlock, lines: int, letters: int) -> Iterator[TableBlock]:
    """Splits a table into even parts of about so many lines. A long name, or a remark in small type, takes more."""
    heights = [ceil((text_width(row.name) + len(row.remark) * 2 / 3) / letters) for row in block.row_texts()]
    total = sum(heights)
    parts: list[list[int]] = [[] for _ in range(ceil(total / lines))]
    for position, end in enumerate(accumulate(heights)):
        parts[(end - 1) * len(parts) // total].append(position)
    for part in filter(None, parts):
        yield block._replace(
            table=block.table._replace(rows=[block.table.rows[position] for position in part]),
            marked={at for at, position in enumerate(part) if position in block.marked},
        )


def _page(event: Event, heading: str, note: str, kind: str, blocks: Sequence[str]) -> str:
    title = f"<h1>{escape(event.name)}<span>{escape(heading)}</span></h1>"
    said = f"<p>{escape(note)}</p>" if note else ""
    return f'<section class="page">{title}{said}\n<div class="{kind}">\n' + "\n".join(blocks) + "\n</div></section>"


def _block(table: TableBlock, heading: str = "") -> str:
    above = f"<h2>{escape(heading)}</h2>" if heading else ""
    return f'<div class="block">{above}{"".join(table_html(table))}</div>'


def _seats(board: Board) -> list[tuple[str, str]]:
    """Returns each power that is played, with the player who has it now."""
    game = board.game
    return [(power, seat[-1].player) for power, seat in zip(game.map.powers, game.seats, strict=True) if seat]


def _by_board(event: Event, number: int, boards: Sequence[Board]) -> Iterator[str]:
    for start in range(0, len(boards), _BOARDS_A_PAGE):
        blocks = []
        for board in boards[start : start + _BOARDS_A_PAGE]:
            heading = f"Board {board.label}{': the top board' if board is event.top_board else ''}"
            blocks.append(_block(grid(heading, ["Power", "Player"], _seats(board)), heading))
        yield _page(event, f"Round {number}: board call", "", "boards", blocks)


def _by_name(event: Event, number: int, boards: Sequence[Board], ledger: Ledger) -> Iterator[str]:
    rows = [("", player, board.label, power) for board in boards for power, player in _seats(board)]
    rows += [("", player, "–", "sits out") for player in event.sitting_out(number)]
    rows.sort(key=lambda row: ledger.filing(row[1]))
    columns = list(_split(grid("Board call", ["", "Player", "Board", "Power"], rows), _NAME_LINES, _NAME_LETTERS))
    for start in range(0, len(columns), _NAME_COLUMNS_A_PAGE):
        blocks = [_block(column) for column in columns[start : start + _NAME_COLUMNS_A_PAGE]]
        yield _page(event, f"Round {number}: board call by name", "", "names", blocks)


def _slip(event: Event, board: Board) -> str:
    boxes = [
        "Centres",
        "Year out",
        "In the draw",
        *(["Score"] if event.rules.scoring_in(board.round) == TYPED else []),
        "Initials",
    ]
    heading, centres = board_heading(event, board), board.game.map.centres
    form = grid(heading, ["Power", "Player", *boxes], [(*seat, *[""] * len(boxes)) for seat in _seats(board)])
    opening, headers, *rows, closing = table_html(form._replace(layout="form"))
    total = f"Total ({centres}, less any neutral)" if centres else "Total"
    return "\n".join(
        (
            f'<div class="slip"><h1>{escape(event.name)}<span>{escape(heading)}</span></h1>\n{opening}{headers}',
            *rows,
            f'<tr><td colspan="2">{total}</td><td></td></tr>{closing}',
            '<p class="blanks">Last year played <i></i> Won by <i></i> Handed in by <i></i></p></div>',
        )
    )


def _standings(event: Event, ledger: Ledger) -> Iterator[str]:
    block = standings(event, league(event, ledger))
    note = f"{summary(event)} {block.table.summary}"
    for part in _split(block, _STANDING_LINES, _STANDING_LETTERS - _FIGURE_LETTERS * len(block.figure_headers)):
        yield _page(event, "Standings", note, "standings", [_block(part)])


def _slips(event: Event, boards: Sequence[Board]) -> Iterator[str]:
    for start in range(0, len(boards), _SLIPS_A_PAGE):
        slips = (_slip(event, board) for board in boards[start : start + _SLIPS_A_PAGE])
        yield "\n".join(('<section class="page">', *slips, "</section>"))


def as_paper(event: Event, ledger: Ledger, number: int | None = None, parts: Container[str] = PARTS) -> bytes:
    """Returns the file of a round's papers. An event that is over has only its standings, unless a round is given."""
    if number is not None and number not in event.rounds:
        raise Refusal(f"{event.name} has no round {number} on Games.")
    if not event.rounds and not event.outings:
        raise Refusal(f"{event.name} has nothing to print yet. Seat its first round.")
    number = number or (0 if event.is_over else event.latest_round)
    boards = [board for board in event.rounds.get(number, ()) if board.game.players]
    made = (
        _by_board(event, number, boards),
        _by_name(event, number, boards, ledger) if boards else (),
        _slips(event, boards),
        _standings(event, ledger) if event.outings else (),
    )
    pages = [page for part, its in zip(PARTS, made, strict=True) if part in parts for page in its]
    if not pages:
        raise Refusal("There is nothing to print. The standings come with the first result.")
    return finished(web_page(event.name, "papers.css", pages))
