"""Adds the games of other files to a workbook, and the rows of their other input sheets.

A game that is there already is never added again, and is changed only to end it, if the keeper says so. A game that may
be there, or whose place in the order is in doubt, is asked about.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Sequence
from operator import add
from pathlib import PurePath
from typing import NamedTuple

from dipxl.changes.copies.own_texts import OwnTexts, as_held_back
from dipxl.changes.copies.wording import as_renamed
from dipxl.changes.editing import Editor
from dipxl.changes.importing.arrivals import Arrivals, arrivals_of
from dipxl.changes.importing.earlier_names import EarlierNames
from dipxl.changes.importing.other_sheets import OtherSheets
from dipxl.changes.lineage.keeping import Past
from dipxl.model.columns import CORRECTION
from dipxl.model.edits import Edit, SetGame
from dipxl.model.games import Game
from dipxl.model.layout import ImportedGame
from dipxl.model.ledger import Ledger
from dipxl.model.matching import Answer, evidence_of, match_games
from dipxl.model.names import game_key, name_key, spare_names
from dipxl.model.problems import DataError, Refusal
from dipxl.model.released import all_values, released_up_to
from dipxl.model.table import Value
from dipxl.model.words import count, day, listing
from dipxl.rating.order import in_order
from dipxl.reading import loading
from dipxl.reading.cells.notation import power_values
from dipxl.reading.forgotten import Forgotten
from dipxl.reading.importers.exports import Export
from dipxl.reading.importers.opening import book_of
from dipxl.reading.ledger import read_ledger
from dipxl.workbook.book import Source
from dipxl.workbook.ownership import dipxl_sheets

_MOST_WARNINGS = 20


@released_up_to("lines")
class Imported(NamedTuple):
    """What an import did."""

    #: The workbook with the games typed in, not yet updated.
    data: bytes
    #: The names of the games that were added, that were there already, and that are or may be there but differ.
    added: list[str]
    known: list[str]
    differing: list[str]
    #: The names of the games that the sheet's layout has no room for.
    refused: list[str]
    #: All of that, and whatever else was left out, in sentences.
    lines: list[str]
    #: The names of the games that are not added unless the keeper says so.
    asked: list[str]
    #: The names of the games being played that the files could end, and of those that they did end.
    endable: list[str]
    ended: list[str]
    #: How many rows were added to Places.
    places: int = 0
    #: How many rows were added to all the sheets but Games, and how many such rows could not be.
    rows: int = 0
    rows_refused: int = 0


def _nothing_done(data: bytes) -> Imported:
    return Imported(data, [], [], [], [], [], [], [], [])


def _seating(game: Game) -> tuple[tuple[str, ...], ...]:
    seats = [tuple(name_key(stint.player) for stint in seat) for seat in game.seats]
    return tuple(seats if game.map.has_powers else sorted(seats))


def _people(game: Game) -> set[str]:
    return set(map(name_key, game.players))


def _result(game: Game) -> str:
    if not game.sharers:
        return "no result"
    names = [game.map.powers[power] if game.map.has_powers else game.rated[power] for power in game.sharers]
    return f"a win for {names[0]}" if len(names) == 1 else f"a draw among {listing(sorted(names))}"


def _sharing(game: Game) -> set[str]:
    return {name_key(game.rated[power]) for power in game.sharers}


def _differences(there: Game, coming: Game) -> Iterator[str]:
    """What a game on Games and its match in the file say differently, in words.

    What only one of them says, such as a date or the centres, is no difference.
    """
    if not there.players or not coming.players:
        if there.players and coming.status != there.status:
            yield f"it is {coming.status} in the file"
        return
    are_alike = there.map.has_powers and there.map.powers == coming.map.powers
    if there.sharers != coming.sharers if are_alike else _sharing(there) != _sharing(coming):
        yield f"{_result(there)} here, but {_result(coming)} in the file"
    if there.finished and coming.finished and there.finished not in (coming.finished, coming.finished_otherwise):
        yield f"{day(there.finished)} here, but {day(coming.finished)} in the file"
    if not are_alike:
        if _people(there) != _people(coming):
            yield "the players are not the same"
        return
    if (there.seats, there.centres, there.scores) == (coming.seats, coming.centres, coming.scores):
        return
    seated, given_seats = _seating(there), _seating(coming)
    for at, power in enumerate(there.map.powers):
        if seated[at] != given_seats[at]:
            here, given = (" > ".join(stint.player for stint in game.seats[at]) or "nobody" for game in (there, coming))
            yield f"{power} is {here} here, but {given} in the file"
        for what, ours, theirs in (("centres", there.centres, coming.centres), ("points", there.scores, coming.scores)):
            if ours and theirs and None not in (ours[at], theirs[at]) and ours[at] != theirs[at]:
                yield f"{power} has {ours[at]} {what} here, but {theirs[at]} in the file"


def _ending(there: Game, coming: ImportedGame) -> dict[str, Value]:
    """What to type to end a game that is being played. Nothing unless the file ends it, and their seats agree.

    The file may have further replacements.
    """
    game = coming.game
    if (
        there.status != "playing"
        or there.is_disputed
        or game.status != "rated"
        or not game.sharers
        or not there.players
    ):
        return {}
    if not (there.map.has_powers and game.map.has_powers and there.map.powers == game.map.powers):
        if _people(there) != _people(game) or there.map.has_powers or len(there.players) > sum(map(bool, there.seats)):
            return {}
        names = (name for name in there.players if name_key(name) in _sharing(game))
        values: dict[str, Value] = {"Result": " / ".join(names)}
    else:
        seats = list(zip(game.map.powers, _seating(there), _seating(game), strict=True))
        if any(given[: len(here)] != here or (given and not here) for _, here, given in seats):
            return {}
        unchanged = {power for power, here, given in seats if here == given}
        values = {key: each for key, each in power_values(game).items() if each is not None and key not in unchanged}
        values["Result"] = ", ".join(game.map.powers[power] for power in game.sharers)
    given = {header: coming.values[header] for header in ("Finished", "Last year") if header in coming.values}
    return values | given | ({"Status": None} if there.is_scored else {})


def _unique_name(game: Game) -> Hashable:
    """What two games cannot share on one sheet: a name, within its round. A reversal has the name of its game."""
    return game.key, game.status == "reversal"


def _matches(there: Sequence[Game], coming: Sequence[ImportedGame]) -> dict[int, tuple[Game, Answer]]:
    """For each game of the file that cannot simply be added, by its place: a game on Games, and the matcher's answer.

    The answer is `different` where another game has its name.
    """
    games = [*there, *(each.game for each in coming)]
    matches = match_games(range(len(there)), range(len(there), len(games)), lambda at: evidence_of(games[at]))
    found: dict[int, tuple[Game, Answer]] = {new: (games[old], "same") for old, new in matches.same}
    found.update((new, (games[old], "unsure")) for old, new in matches.unsure)
    # If the file has the game of that name too, it uses the name twice, as for a void game and its correction.
    in_the_file = {old for old, new in matches.same if games[old].key[0] == games[new].key[0]}
    names = {_unique_name(game): game for at, game in enumerate(there) if game.named and at not in in_the_file}
    for new in matches.only_new:
        if games[new].named and (namesake := names.get(_unique_name(games[new]))):
            found[new] = namesake, "different"
    return {new - len(there): match for new, match in found.items()}


class _Importer:
    """Adds one file's games."""

    def __init__(self, name: str, data: bytes, source: Source, ends_games: bool, wanted: Collection[str]) -> None:
        self._name, self._source, self._ends_games = name, source, ends_games
        self._wanted = set(map(game_key, wanted))
        #: The edits that end games, by their first rows.
        self._endings: dict[int, Edit] = {}
        book = book_of(name, data)
        marks = dipxl_sheets(book)
        self._grids = loading.input_grids(book, marks)
        self._ledger = read_ledger(self._grids)
        self._earlier = EarlierNames(self._ledger, Past(book, marks, self._ledger))
        workings = self._ledger.workings.get("Games")
        if not workings or not workings.columns:
            raise Refusal(f"The columns of Games in {name} could not be found. Mend its headers first: see Checks.")
        self._workings = workings
        self._done = _nothing_done(data)
        #: After `run`: what the workbook is read as, if anything was typed in it.
        self.read_back: Ledger | None = None

    def run(self) -> Imported:
        """Does the import. Nothing that it says has an earlier name of a private player."""
        unsaid = self._earlier.unsaid
        try:
            done = self._imported()
        except DataError as error:
            raise DataError([each._replace(message=unsaid(each.message)) for each in error.problems]) from None
        return done._replace(lines=list(map(unsaid, done.lines)))

    def _imported(self) -> Imported:
        done, ledger = self._done, self._ledger
        known = {name_key(player) for game in ledger.games for player in game.players}
        coming = arrivals_of(self._source, self._grids, known, Forgotten(ledger), self._earlier)
        if coming.errors and (ledger.settings.games_with_errors == "stop" or not coming.games):
            raise DataError(
                [each._replace(message=f"{each.message} (In {self._source.name}.)") for each in coming.errors]
            )
        new = self._in_their_order(list(self._new_games(coming.games)))
        with_ids = ledger.layout.can_take_ids(new)
        lost = [header for header in coming.keepers_headers if self._workings.column(header) is None]
        held = [header for header in OwnTexts(ledger, coming.ledger).headers if header not in lost]
        if names := [each.game.name for each in new if not each.values.keys().isdisjoint(held)]:
            done.lines.append(f"  {as_held_back(self._source.name, CORRECTION, names)}")
        new = [self._for_this_sheet(arrival, [*lost, *held]) for arrival in new]
        edits = ledger.layout.import_games(new, with_ids)
        others = OtherSheets(self._source.name, coming, ledger, new, self._earlier)
        data = self._typed([*self._endings.values(), *edits] if new or self._endings else [], others, new)
        done.added.extend(each.game.name for each in new)
        undated = [name for name in done.asked if name not in done.differing]
        counts = {"ended": done.ended, "there already": done.known, "different": done.differing}
        counts |= {"left out": [*done.refused, *undated]}
        told = [f"{len(names):,} {what}" for what, names in counts.items() if names]
        of_games, of_others = ", ".join([count(len(new), "game") + " added", *told]), others.lines()
        tally, *more = of_others if of_others and not coming.games else (f"{of_games}.", *of_others)
        kind = f" ({self._source.kind})" if isinstance(self._source, Export) else ""
        done.lines.insert(0, f"{self._source.name}{kind}: {tally}")
        done.lines.extend(
            f"  {line}" for line in (*self._left_out(coming, new, lost, with_ids), *more, *self._earlier.lines())
        )
        added = others.added()
        return done._replace(
            data=data, places=added.get("Places", 0), rows=sum(added.values()), rows_refused=others.refused()
        )

    def _typed(self, of_games: Sequence[Edit], others: OtherSheets, new: Sequence[ImportedGame]) -> bytes:
        """The workbook with everything typed in that reads back rightly."""
        while edits := others.edits(of_games):
            editor = Editor(self._name, self._done.data, self._ledger)
            for edit in edits:
                editor.do(edit)
            data = editor.saved()
            after = loading.load(book_of(self._name, data))
            if others.are_sound(after, editor.first_new_rows):
                self._check(after.games, new)
                self._done.lines.extend(f"  {note}" for note in editor.notes)
                self.read_back = after
                return data
        return self._done.data

    def _in_its_own_event(self, arrival: ImportedGame, match: tuple[Game, Answer] | None) -> ImportedGame:
        """Every tournament has a first board. One whose name is taken, and that has no Event, gets the file's name."""
        game = arrival.game
        if not match or match[1] != "different" or game.event or not game.round:
            return arrival
        event = PurePath(self._source.name).stem
        return arrival._replace(game=game._replace(event=event), values={**arrival.values, "Event": event})

    def _new_games(self, coming: Sequence[ImportedGame]) -> Iterator[ImportedGame]:
        """The games to add. Each of the others is accounted for in the report."""
        matches = _matches(self._ledger.games, coming)
        placed = [self._in_its_own_event(each, matches.get(at)) for at, each in enumerate(coming)]
        if placed != coming:
            matches = _matches(self._ledger.games, placed)
        used = {game_key(game.name) for game in (*self._ledger.games, *(each.game for each in placed))}
        taken = {_unique_name(game) for game in self._ledger.games if game.named}
        spare: dict[str, str] = {}
        for at, arrival in enumerate(placed):
            game = arrival.game
            if at in matches and not self._is_another(game, *matches[at]):
                self._pass_over(arrival, *matches[at])
            elif not self._ledger.layout.has_room_for(game.map):
                self._done.refused.append(game.name)
            else:
                if at in matches and game.named and _unique_name(game) in taken and game.name not in spare:
                    spare[game.name] = next(name for name in spare_names(game.name) if game_key(name) not in used)
                    self._done.lines.append(f"  {as_renamed(self._source.name, game.name, spare[game.name])}")
                name = spare.get(game.name)
                yield (
                    arrival._replace(game=game._replace(name=name), values={**arrival.values, "Game": name})
                    if name
                    else arrival
                )

    def _is_another(self, game: Game, there: Game, answer: Answer) -> bool:
        """True if a game is to be added beside the one that it was matched with. One board cannot have two games."""
        is_quite_another = answer == "different" and not game.board and bool(game.players and there.players)
        return is_quite_another or (answer != "same" and game_key(game.name) in self._wanted)

    def _in_their_order(self, new: list[ImportedGame]) -> list[ImportedGame]:
        """The new games, without any undated one that would be rated before a dated game which is on Games."""
        there, held = [game for game in self._ledger.games if game.sharers], set()
        if self._ledger.settings.order != "date" or all(each.game.finished for each in new):
            return new
        start = self._workings.last_row + 1
        added = [each.game._replace(row=row) for row, each in enumerate(new, start) if each.game.sharers]
        later = None
        for game in reversed(in_order([*there, *added], "date")):
            if game.row < start:
                later = game if game.finished else later
            elif later and not game.finished and game_key(game.name) not in self._wanted:
                held.add(game.row)
                self._done.asked.append(game.name)
                self._done.lines.append(
                    f"  {game.name} was not added: it has no date, and would be rated before {later.name} at "
                    f"{later.spot().sheet}!{later.spot().cell}. Date it in the file, or sort Games by date."
                )
        return [each for row, each in enumerate(new, start) if row not in held]

    def _end(self, there: Game, game: Game, values: dict[str, Value]) -> None:
        """Ends a game that is being played, or offers to."""
        cell = f"{there.spot().sheet}!{there.spot().cell}"
        if self._ends_games:
            self._endings[there.row] = SetGame(there.row, values)
            self._done.ended.append(there.name)
            self._done.lines.append(f"  {there.name} at {cell} is ended, with {_result(game)}.")
        else:
            self._done.differing.append(game.name)
            self._done.endable.append(there.name)
            self._done.lines.append(
                f"  {there.name} is being played at {cell}, and the file ends it with {_result(game)}."
            )

    def _pass_over(self, arrival: ImportedGame, there: Game, answer: Answer) -> None:
        """Reports a game that is not added, since one on Games is the same game, or may be, or has its board."""
        game = arrival.game
        done, spot, found = self._done, there.spot(), "; ".join(_differences(there, game))
        cell = f"{spot.sheet}!{spot.cell}"
        if answer != "different" and (ending := _ending(there, arrival)):
            self._end(there, game, ending)
        elif answer != "same":
            done.differing.append(game.name)
            done.asked.append(game.name)
            done.lines.append(
                f"  {game.name} was not added, since it may be {there.name} at {cell}{f': {found}' if found else ''}. "
                "If they are one game, mend that row where the file is right."
            )
        elif found:
            done.differing.append(game.name)
            done.lines.append(f"  {game.name} differs from {cell}, left as it is: {found}.")
        else:
            done.known.append(game.name)
            if game.named and there.named and there.key[0] != game.key[0]:
                done.lines.append(f"  {game.name} is here as {there.name}: the seats and the date are the same.")

    def _for_this_sheet(self, arrival: ImportedGame, lost: Sequence[str]) -> ImportedGame:
        """A game without the values under some of the file's own columns, or a Variant of Standard that needs one."""
        values = {header: value for header, value in arrival.values.items() if header not in lost}
        if values.get("Variant") == "Standard" and "Variant" not in self._workings.columns:
            del values["Variant"]
        return arrival._replace(values=values)

    def _check(self, games: Sequence[Game], new: Sequence[ImportedGame]) -> None:
        """Raises Refusal unless every game, old and new, reads back as it read before."""

        def facts(game: Game) -> tuple[object, ...]:
            return game.status, sum(map(bool, game.seats)), len(game.sharers), game.finished

        now = Counter(map(facts, games))
        if unended := [game.name for game in games if game.row in self._endings and game.status != "rated"]:
            raise Refusal(f"{listing(unended)} could not be ended, so nothing was changed. Type the result in Excel.")
        for game in (*(each for each in self._ledger.games if each.sharers), *(each.game for each in new)):
            now[facts(game)] -= 1
            if now[facts(game)] < 0:
                raise Refusal(
                    f"With the games of {self._source.name} added, {game.name} would not read rightly in "
                    f"{self._name}, so nothing was changed. Start a new workbook from that file instead."
                )

    def _left_out(
        self, coming: Arrivals, new: Sequence[ImportedGame], lost: Sequence[str], with_ids: bool
    ) -> Iterator[str]:
        if self._done.refused:
            yield (
                f"Left out, since one row per game has no room for more than seven players without their powers: "
                f"{listing(self._done.refused)}. A workbook started from this file has one row per player, and "
                "holds them."
            )
        yield from (f"Set aside: {str(each).removeprefix('error: ')}" for each in coming.errors)
        # The workbook's own Checks has those about names.
        doubts = [each for each in coming.warnings if new and each.kind not in ("look-alike names", "doubtful names")]
        yield from (f"In the file: {each}" for each in doubts[:_MOST_WARNINGS])
        if len(doubts) > _MOST_WARNINGS:
            yield f"The file has {count(len(doubts) - _MOST_WARNINGS, 'more warning')}."
        if coming.ledger.what_ifs:
            yield f"Not added: {count(len(coming.ledger.what_ifs), 'what-if')}."
        if alone := [game.name for game in coming.ledger.games if game.is_score_alone]:
            yield f"Not added, as they are scores with no board: {listing(alone)}. Type any that Games lacks."
        if new and lost:
            yield f"Not brought over, since Games has no such columns: {listing(lost)}."
        named = {shown: name for each in new for shown, (name, _) in each.ids.items() if name not in shown}
        if pairs := [f"{name} as {shown}" for shown, name in named.items() if shown in self._ledger.players]:
            more = [f"{len(pairs) - _MOST_WARNINGS:,} more"] if len(pairs) > _MOST_WARNINGS else []
            yield f"By their rows on Players, these were added: {listing([*pairs[:_MOST_WARNINGS], *more])}."
        if not with_ids and any(each.ids for each in new):
            why = "are not those on Games" if "Player ID" in self._workings.columns else "have no column on Games"
            yield f"The file's player ids {why}, so its players are known by their names."


def add_games(
    name: str, data: bytes, sources: Sequence[Source], ends_games: bool = False, wanted: Collection[str] = ()
) -> tuple[Imported, Ledger | None]:
    """Types the new games and rows of each source into the workbook that has this name and these bytes.

    With `ends_games`, a game that is being played is ended as a file ends it. `wanted` has the names of games that were
    asked about, and are to be added. Raises DataError if a file has errors, unless such games are set aside.
    Also returns what the workbook is then read as, if anything was typed in it.
    """
    whole, ledger = _nothing_done(data), None
    for source in sources:
        importer = _Importer(name, whole.data, source, ends_games, wanted)
        part, ledger = importer.run(), importer.read_back or ledger
        whole = Imported(part.data, *map(add, all_values(whole)[1:], all_values(part)[1:]))
    return whole, ledger
