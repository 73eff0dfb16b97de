"""Builds the document of a list's bulletin.

Each part of the bulletin is a function of the edition and the format, which yields that part's sections, or none if it
has nothing to say. `PARTS` names them, and `USUAL_PARTS` says which each format has, in what order, unless
the setting Bulletin sections chooses.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from dipxl.model.ledger import Line
from dipxl.model.look import shown
from dipxl.model.problems import stopping
from dipxl.model.settings import Settings
from dipxl.model.table import Column, Table, Value
from dipxl.model.words import count, day
from dipxl.publishing import notices
from dipxl.publishing.circuit_sections import circuit_sections
from dipxl.publishing.document import (
    Alphabet,
    Block,
    Document,
    Item,
    Items,
    Key,
    NameGroups,
    Names,
    Paragraph,
    Section,
    TableBlock,
    Trend,
)
from dipxl.publishing.edition import Edition, result_in_words
from dipxl.publishing.event_sections import current_section, grid
from dipxl.publishing.output import PLAYERS_COPY
from dipxl.rating.printed_list import CLUB
from dipxl.reports import antares, further_lists, leap_frog, roll
from dipxl.reports.registry import REPORTS

#: The reports that the players' workbook may have. A new report stays private until someone adds it here.
PUBLIC_REPORTS = (
    "Ratings",
    "History",
    "Leap Frog",
    "Changes",
    "ANTARES",
    "Compare",
    "Statistics",
    "League",
    "Scores",
    "Awards",
    "Circuit Standings",
    "Powers",
)
#: A trend shows a rating over this many games.
TREND_GAMES = 20
#: A trend is at least this many stakes tall, or this part of the entry under another system than ODD,
#: so that a few points do not look like a landslide.
_LEAST_STAKES, _PARTS_OF_THE_ENTRY = 6, 3
_ANTARES_HEADERS = ("Place", "Player", "Games", "Percent", "Points")
_ANTARES_RECORD = ("Years", "Wins", "Draws", "Seconds", "Survivals", "E/R/Q", "Active")
_PROVISIONAL_KEY = "A * marks a provisional rating."


def _trends(edition: Edition) -> dict[str, Trend]:
    """Returns the trend of each listed player who has played."""
    standings, settings, figure = edition.standings, edition.standings.settings, edition.printed.figure
    least = _LEAST_STAKES * settings.stake if settings.system == "ODD" else standings.system.entry / _PARTS_OF_THE_ENTRY
    earlier: dict[str, list[float]] = defaultdict(list)
    for scored in standings.history:
        for player, before in zip(scored.players, scored.before, strict=True):
            earlier[player].append(before)
    trends = {}
    for line in standings.lines:
        if ratings := earlier[line.player][-TREND_GAMES:]:
            words = f"From {figure(ratings[0])} to {figure(line.rating)}"
            trends[line.player] = Trend([*ratings, line.rating], least, words)
    return trends


def _trends_of(lines: Sequence[Line], trends: Mapping[str, Trend]) -> list[Trend | None]:
    return [trends.get(line.player) for line in lines] if trends else []


def _details(line: Line, with_rank: bool) -> str:
    """Returns what a web page says under a player's name, such as `Rank 4 · 12 games · ladder 9`."""
    details = [f"Rank {line.rank}" if line.rank else "Provisional"] if with_rank or not line.rank else []
    if line.games:
        details.append(count(line.games, "game"))
    if line.ladder:
        details.append(f"ladder {line.ladder}")
    return " · ".join(details)


def _players_table(
    title: str,
    lines: Sequence[Line],
    figure: Callable[[Line], str],
    *,
    is_ranked: bool = True,
    has_details: bool = False,
    change: Callable[[Line], str] | None = None,
) -> Table:
    """Returns a table with a row for each of these players. `figure` and `change` give those cells of a row."""
    cells: dict[Column, Callable[[Line], Value]] = {}
    if is_ranked:
        cells[Column("Rank", "number")] = lambda line: line.rank
    cells[Column("Player", "name")] = lambda line: line.player
    cells[Column("Rating", "mixed")] = figure
    if change:
        cells[Column("Change", "change")] = change
    if has_details:
        cells[Column("Details", "prose")] = lambda line: _details(line, with_rank=not is_ranked)
    return Table(title, title, "", tuple(cells), [[cell(line) for cell in cells.values()] for line in lines])


def _ranking(title: str, edition: Edition, lines: Sequence[Line], form: str) -> Table:
    """Returns a table of players by rank, with their ratings. A web page adds their details and changes."""
    is_page = form == "html"
    return _players_table(
        title,
        lines,
        lambda line: edition.printed.figure(line.rating),
        has_details=is_page,
        change=edition.change if is_page else None,
    )


def _event(edition: Edition, form: str) -> Iterator[Section]:
    if section := current_section(edition.standings):
        yield section


def _trend_key(edition: Edition, form: str) -> Iterator[Section]:
    if (edition.printed.boards or edition.printed.letters) and _trends(edition):
        key = f"A line shows a rating over the player's last {TREND_GAMES} games, or all of them if fewer."
        since = f" The small figure is the change since {edition.since}." if edition.since else ""
        yield Section("", [Key(key + since)])


def _boards(edition: Edition, form: str) -> Iterator[Section]:
    trends = _trends(edition) if form == "html" else {}
    for place, (board, lines) in enumerate(edition.printed.boards.items()):
        table = _ranking(board, edition, lines, form)._replace(highlight=0 if place else len(lines))
        yield Section(board, [TableBlock(table, "ranking", trends=_trends_of(lines, trends))])


def _roll(edition: Edition, form: str) -> Iterator[Section]:
    """Yields everyone by surname. A workbook's Roll is the whole printed list, on one sheet."""
    printed, is_page = edition.printed, form == "html"
    if form == "xlsx":
        yield Section("Roll", [TableBlock(roll.table(printed, edition.standings))])
        return
    if not printed.letters:
        return
    blocks: list[Block] = [Key("A figure in brackets is the player's highest rating.")]
    if not is_page and any(not line.rank for lines in printed.letters.values() for line in lines):
        blocks.append(Key(_PROVISIONAL_KEY))
    if not is_page and printed.since:
        blocks.append(Key(f"The last column is the change since {edition.since}."))
    trends = _trends(edition) if is_page else {}
    change = edition.change if is_page or printed.since else None
    letters = []
    for letter, lines in printed.letters.items():
        table = _players_table(letter, lines, printed.figures, is_ranked=False, has_details=is_page, change=change)
        letters.append(TableBlock(table, "roll", trends=_trends_of(lines, trends)))
    yield Section(printed.players_heading, [*blocks, Alphabet(letters)], "players", printed.players_heading)


def _no_longer_listed(edition: Edition, form: str) -> Iterator[Section]:
    if edition.printed.gone:
        yield Section("No longer listed", [Names(edition.printed.gone)])


def _club(edition: Edition, form: str) -> Iterator[Section]:
    printed = edition.printed
    if printed.club:
        key = [Key("Each member's highest rating.")] if form == "html" else []
        table = _players_table(CLUB, printed.club, lambda line: printed.figure(line.peak))
        yield Section(CLUB, [*key, TableBlock(table, "ranking")], "club", CLUB)


def _further_table(name: str, further: Edition, form: str) -> Table:
    if form == "xlsx":
        return further_lists.build(further.standings)
    lines = further.listed
    if form == "html":
        return _ranking(name, further, lines, form)._replace(summary=further.summary)
    key = f"\n{_PROVISIONAL_KEY}" if lines and not lines[-1].rank else ""
    return _players_table(name, lines, further.printed.figures)._replace(summary=further.summary + key)


def _further_lists(edition: Edition, form: str) -> Iterator[Section]:
    lists = [
        Section(name, [TableBlock(_further_table(name, further, form), "ranking")])
        for name, further in edition.further.items()
    ]
    if lists:
        yield Section("", lists, "lists", "Other lists")


def _latest_results(edition: Edition, form: str) -> Iterator[Section]:
    items = [
        Item(game.name, result_in_words(game), day(game.finished) if game.finished else "")
        for game in edition.latest_results
    ]
    if items:
        yield Section("Latest results", [Items(items)], "results", "Latest results")


def _games(edition: Edition, form: str) -> Iterator[Section]:
    if edition.printed.games:
        yield Section(edition.printed.games_heading, [NameGroups(edition.printed.games)], "games", "Games")


def _reports(edition: Edition, form: str) -> Iterator[Section]:
    """Yields the public reports that the keeper's workbook has and no error stops. A revision has only Changes."""
    standings, ledger = edition.standings, edition.standings.ledger
    names = ("Changes",) if edition.printed.since else PUBLIC_REPORTS
    for report in REPORTS:
        if report.name in names and report.is_wanted(ledger) and not stopping(ledger.problems, report.name):
            table = report.build(standings)
            if not stopping(table.problems, table.name):
                yield Section(table.name, [TableBlock(table)])


def _leap_frog(edition: Edition, form: str) -> Iterator[Section]:
    table = leap_frog.build(edition.standings)
    rows = [[str(place), str(player), str(wins)] for place, player, wins, *_ in table.rows]
    if rows:
        yield Section(table.name, [grid(table.name, ["Place", "Player", "Wins"], rows)], "ladder", table.name)


def _antares(edition: Edition, form: str) -> Iterator[Section]:
    """Yields Labelle's list. Each player's rank and record go under his name, to fit a narrow page."""
    table, rows = antares.build(edition.standings), []
    for row in table.rows:
        cell = dict(zip(table.headers, map(shown, row, table.columns), strict=True))
        record = ", ".join(f"{header} {cell[header]}" for header in _ANTARES_RECORD if cell[header] not in ("", "0"))
        note = ". ".join(filter(None, (cell["Rank"], record)))
        rows.append([*(cell[header] for header in _ANTARES_HEADERS), note])
    if rows:
        block = grid(table.name, [*_ANTARES_HEADERS, "Note"], rows, antares.KEY)
        yield Section(table.name, [block], "antares", table.name)


def _movement(edition: Edition, form: str) -> Iterator[Section]:
    """Yields everyone whose rating has moved since the issue, from the top down."""
    figure, before = edition.printed.figure, edition.before
    rows = [
        [
            str(line.rank or ""),
            line.player,
            figure(before[line.player]) if line.player in before else "",
            figure(line.rating),
            change,
        ]
        for line in edition.standings.lines
        if (change := edition.change(line))
    ]
    if rows:
        heading = f"Movement since {edition.since}"
        yield Section(
            heading, [grid(heading, ["Rank", "Player", "Was", "Now", "Change"], rows)], "movement", "Movement"
        )


def _listed(heading: str, anchor: str, items: Sequence[Item], edition: Edition, form: str) -> Iterator[Section]:
    """Yields a section of items. In a workbook it is a sheet, whose name no further list may have."""
    if items and form == "xlsx":
        name = f"{heading} (all lists)" if heading.casefold() in map(str.casefold, edition.further) else heading
        columns = (Column("About", "name"), Column(heading, "prose"))
        table = Table(name, f"{edition.title}: {heading}", edition.summary, columns, [item[:2] for item in items])
        yield Section(heading, [TableBlock(table)])
    elif items:
        yield Section(heading, [Items(items)], anchor, heading)


def _corrections(edition: Edition, form: str) -> Iterator[Section]:
    """Yields the main list's corrections, and then any that only a further list has."""
    items = [notices.ruling_item(each.ruling) for each in edition.corrections]
    told = {each.ruling[:3] for each in edition.corrections}
    for name, further in edition.further.items():
        rulings = (each.ruling for each in further.corrections if each.ruling[:3] not in told)
        items += [notices.ruling_item(each._replace(subject=f"{each.subject}, on {name}")) for each in rulings]
    return _listed("Corrections", "corrections", items, edition, form)


def _not_rated(edition: Edition, form: str) -> Iterator[Section]:
    return _listed("Games not rated", "not-rated", notices.not_rated(edition.standings), edition, form)


def _paragraph(heading: str, text: str) -> Iterator[Section]:
    if text:
        yield Section(heading, [Paragraph(text)])


def _editorial(edition: Edition, form: str) -> Iterator[Section]:
    heading = "From the keeper"
    if form != "xlsx" or not edition.editorial:
        return _paragraph(heading, edition.editorial)
    return _listed(heading, "", [Item(edition.label or edition.title, edition.editorial)], edition, form)


PARTS: dict[str, Callable[[Edition, str], Iterator[Section]]] = {
    "event": _event,
    "circuits": circuit_sections,
    "trend key": _trend_key,
    "boards": _boards,
    "roll": _roll,
    "no longer listed": _no_longer_listed,
    "club": _club,
    "further lists": _further_lists,
    "results": _latest_results,
    "games": _games,
    "reports": _reports,
    "Leap Frog": _leap_frog,
    "ANTARES": _antares,
    "movement": _movement,
    "corrections": _corrections,
    "not rated": _not_rated,
    "editorial": _editorial,
    "rules": lambda edition, _: _paragraph("The rules", notices.rules(edition.standings)),
    "contact": lambda edition, _: _paragraph("Errors", notices.contact(edition.standings.settings)),
}
USUAL_PARTS = {
    "text": ("event", "boards", "roll", "no longer listed", "club", "circuits", "further lists", "games"),
    "html": (
        "event",
        "trend key",
        "boards",
        "roll",
        "no longer listed",
        "club",
        "circuits",
        "further lists",
        "results",
        "games",
    ),
    "xlsx": ("reports", "further lists", "roll"),
}
#: Every bulletin has these parts, and the editorial and the contact, if they have anything to say.
_ALWAYS = ("corrections", "not rated")
#: These only add to a bulletin. If Bulletin sections lists nothing else, it has the usual parts too.
_ADDITIONS = frozenset({"editorial", "corrections", "reasons", "contact"})


def _parts(settings: Settings, form: str) -> list[str]:
    """Returns the names of a bulletin's parts. Extra sheets chooses a workbook's, and Bulletin sections any other's."""
    chosen = list(settings.sections) if form != "xlsx" else []
    if _ADDITIONS.issuperset(chosen):
        chosen = sorted([*chosen, "usual"], key=lambda name: (name != "editorial", name != "usual"))
    key = ("trend key",) if form == "html" else ()
    stands_for = {
        "usual": USUAL_PARTS[form],
        "boards": (*key, "boards"),
        "roll": (*key, "roll", "no longer listed"),
        "reasons": ("corrections",),
    }
    names = list(dict.fromkeys(part for name in chosen for part in stands_for.get(name, (name,))))
    if "editorial" not in names:
        names.insert(len(names) if form == "xlsx" else 0, "editorial")
    if "contact" not in names:
        names.append("contact")
    end = len(names) - (names[-1] == "contact")
    return [*names[:end], *(name for name in _ALWAYS if name not in names), *names[end:]]


def list_document(edition: Edition, form: str) -> Document:
    """Builds the bulletin of an edition. `form` is text, html or xlsx."""
    title, label = edition.title, edition.label
    if form == "xlsx":
        small_print = f"{label}. {PLAYERS_COPY}" if label else PLAYERS_COPY
        small_print = f"{small_print} {notices.contact(edition.standings.settings)}".strip()
    else:
        small_print = f"Rated by {edition.standings.system.credit}. Made by dipxl."
    return Document(
        title,
        label,
        edition.summary,
        [section for name in _parts(edition.standings.settings, form) for section in PARTS[name](edition, form)],
        small_print,
        tab_title=f"{title}: {label}" if label else title,
        has_contents=True,
    )
