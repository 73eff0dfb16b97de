"""An event as the site has it: the tables of its bulletin, with their players and games linked."""

from dipxl.events.event import Event
from dipxl.events.finding import current_event
from dipxl.events.league import league
from dipxl.events.wording import progress_in_words
from dipxl.publishing.document import TableBlock
from dipxl.publishing.event_sections import TEAMS, board_table, boards_shown, headline, overall_tables, summary
from dipxl.publishing.site.index import NONE, Index, JsonObject, event_name


def summaries(index: Index) -> list[JsonObject]:
    current = current_event(index.standings) if index.events else None
    return [
        {
            "name": event_name(event),
            "link": link,
            "summary": f"{progress_in_words(event)} {headline(event, league(event, index.ledger))}",
            "isCurrent": bool(current and current.name == event.name),
        }
        for event, link in zip(index.events, index.event_links, strict=True)
    ]


def linked_table(block: TableBlock, index: Index, is_of_teams: bool = False) -> JsonObject:
    """Returns a table with each player as his number, by which the script links him."""
    return {
        "heading": block.table.title,
        "note": block.table.summary,
        "headers": block.figure_headers,
        "rows": [
            [row.lead, row.name if is_of_teams else index.number(row.name), row.figures, row.remark, row.is_marked]
            for row in block.row_texts()
        ],
    }


def tables(event: Event, index: Index) -> JsonObject:
    """Returns an event's overall tables, and its boards by round."""
    overall = [linked_table(block, index, block.table.title == TEAMS) for block in overall_tables(event, index.ledger)]
    rounds: dict[str, list[JsonObject]] = {}
    for board in boards_shown(event):
        table = {**linked_table(board_table(event, board), index), "game": index.game_at.get(board.game.row, NONE)}
        rounds.setdefault(f"Round {board.round}" if board.round else "Games", []).append(table)
    return {"summary": summary(event), "tables": overall, "rounds": list(rounds.items())}
