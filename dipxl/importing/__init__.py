"""Adds the games of other files to a workbook. A game that is there already is never added again, or changed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

from dipxl import editing, pipeline
from dipxl.books.book import Source
from dipxl.formats.exports import Export
from dipxl.formats.opening import book_of
from dipxl.importing.arrivals import Arrivals, arrivals_of
from dipxl.importing.matching import Shelf, differences, have_the_same_players
from dipxl.model.games import Game
from dipxl.model.layout import ImportedGame as Arrival
from dipxl.model.names import name_key
from dipxl.model.powers import INITIALS
from dipxl.model.problems import DataError, Refusal
from dipxl.model.words import count, listing
from dipxl.reading.ledger import read_ledger

_MOST_WARNINGS = 20


class Imported(NamedTuple):
    #: The workbook with the games typed in, not yet updated.
    data: bytes
    #: The names of the games that were added, that were there already, and that are there but differ.
    added: list[str]
    known: list[str]
    differing: list[str]
    #: Those that the sheet's layout has no room for.
    refused: list[str]
    #: All of that, and whatever else was left out, in sentences.
    lines: list[str]


class _Importer:
    """Adds one file's games."""

    def __init__(self, name: str, data: bytes, source: Source) -> None:
        self._name, self._source = name, source
        self._grids = pipeline.input_grids(book_of(name, data))
        self._ledger = read_ledger(self._grids)
        workings = self._ledger.workings.get("Games")
        if not workings or not workings.columns:
            raise Refusal(f"The columns of Games in {name} could not be found. Mend its headers first: see Checks.")
        self._workings, self._shelf = workings, Shelf()
        for game in self._ledger.games:
            self._shelf.put(game)
        self._done = Imported(data, [], [], [], [], [])

    def run(self) -> Imported:
        done, ledger = self._done, self._ledger
        known = {name_key(player) for game in ledger.games for player in game.players}
        coming = arrivals_of(self._source, self._grids, known)
        if coming.errors and (ledger.settings.games_with_errors == "stop" or not coming.games):
            raise DataError(
                [each._replace(message=f"{each.message} (In {self._source.name}.)") for each in coming.errors]
            )
        new = [arrival for each in coming.games if (arrival := self._if_new(each))]
        with_ids = ledger.layout.can_take_ids(new)
        lost = [header for header in coming.keepers_headers if self._workings.column(header) is None]
        new = [self._for_this_sheet(arrival, lost) for arrival in new]
        edits = ledger.layout.import_games(new, with_ids)
        applicants = list(self._applicants(coming))
        data = done.data
        if new or applicants:
            data = editing.apply(self._name, data, [*edits, editing.AddRows("Applicants", applicants)], ledger)
            self._check(data, new)
        done.added.extend(each.game.name for each in new)
        counts = {"there already": done.known, "different": done.differing, "left out": done.refused}
        told = [f"{len(names):,} {what}" for what, names in counts.items() if names]
        added = count(len(applicants), "applicant") if applicants else count(len(new), "game")
        kind = f" ({self._source.kind})" if isinstance(self._source, Export) else ""
        done.lines.insert(0, f"{self._source.name}{kind}: {', '.join([f'{added} added', *told])}.")
        done.lines.extend(f"  {line}" for line in self._left_out(coming, new, lost, with_ids))
        return done._replace(data=data)

    def _if_new(self, arrival: Arrival) -> Arrival | None:
        game, done = arrival.game, self._done
        there = self._shelf.find(game)
        if there and game.round and not game.event and not have_the_same_players(there, game):
            # Every tournament has a first board, and this file does not say which tournament it is.
            event = PurePath(self._source.name).stem
            return self._if_new(
                arrival._replace(game=game._replace(event=event), values={**arrival.values, "Event": event})
            )
        if not there and self._ledger.layout.has_room_for(game.map):
            return arrival
        if not there:
            done.refused.append(game.name)
        elif found := list(differences(there, game)):
            done.differing.append(game.name)
            spot = there.spot()
            done.lines.append(
                f"  {game.name} differs from {spot.sheet}!{spot.cell}, left as it is: {'; '.join(found)}."
            )
        else:
            done.known.append(game.name)
            if game.named and there.named and there.key[0] != game.key[0]:
                done.lines.append(f"  {game.name} is here as {there.name}: the seats and the date are the same.")
        return None

    def _for_this_sheet(self, arrival: Arrival, lost: Sequence[str]) -> Arrival:
        """No column is added for the file's own columns, or to say that a game is on the standard map."""
        values = {header: value for header, value in arrival.values.items() if header not in lost}
        if values.get("Variant") == "Standard" and "Variant" not in self._workings.columns:
            del values["Variant"]
        return arrival._replace(values=values)

    def _applicants(self, coming: Arrivals) -> Iterator[dict[str, str]]:
        there = {name_key(each.player) for each in self._ledger.applicants}
        for each in coming.ledger.applicants if isinstance(self._source, Export) else ():
            if name_key(each.player) not in there:
                yield {"Player": each.player, "Preferences": "".join(INITIALS[power] for power in each.preferences)}

    def _check(self, data: bytes, new: Sequence[Arrival]) -> None:
        """Every game, old and new, must read back as it read before."""

        def facts(game: Game) -> tuple[object, ...]:
            return game.status, sum(map(bool, game.seats)), len(game.sharers), game.finished

        now = Counter(map(facts, pipeline.load(book_of(self._name, data)).games))
        for game in (*(each for each in self._ledger.games if each.sharers), *(each.game for each in new)):
            now[facts(game)] -= 1
            if now[facts(game)] < 0:
                raise Refusal(
                    f"With the games of {self._source.name} added, {game.name} would not read rightly in "
                    f"{self._name}, so nothing was changed. Start a new workbook from that file instead."
                )

    def _left_out(self, coming: Arrivals, new: Sequence[Arrival], lost: Sequence[str], with_ids: bool) -> Iterator[str]:
        if self._done.refused:
            yield (
                f"Left out, since a row a game has no room for more than seven players without their powers: "
                f"{listing(self._done.refused)}. A workbook started from this file has a row a player, and holds them."
            )
        yield from (f"Set aside: {str(each).removeprefix('error: ')}" for each in coming.errors)
        # The workbook's own Checks has those about names.
        doubts = [each for each in coming.warnings if new and each.kind not in ("look-alike names", "doubtful names")]
        yield from (f"In the file: {each}" for each in doubts[:_MOST_WARNINGS])
        if len(doubts) > _MOST_WARNINGS:
            yield f"The file has {count(len(doubts) - _MOST_WARNINGS, 'more warning')}."
        if coming.ledger.what_ifs:
            yield f"Not added: {count(len(coming.ledger.what_ifs), 'what-if')}."
        if new and lost:
            yield f"Not brought over, since Games has no such columns: {listing(lost)}."
        named = {shown: name for each in new for shown, (name, _) in each.ids.items() if name not in shown}
        if pairs := [f"{name} as {shown}" for shown, name in named.items() if shown in self._ledger.players]:
            more = [f"{len(pairs) - _MOST_WARNINGS:,} more"] if len(pairs) > _MOST_WARNINGS else []
            yield f"By their rows on Players, these were added: {listing([*pairs[:_MOST_WARNINGS], *more])}."
        if not with_ids and any(each.ids for each in new):
            why = "are not those on Games" if "Player ID" in self._workings.columns else "have no column on Games"
            yield f"The file's player ids {why}, so its players are known by their names."


def add_games(name: str, data: bytes, sources: Sequence[Source]) -> Imported:
    """Raises DataError if a file has errors, unless the workbook's setting is to set such games aside."""
    whole = Imported(data, [], [], [], [], [])
    for source in sources:
        part = _Importer(name, whole.data, source).run()
        whole = Imported(part.data, *(before + more for before, more in zip(whole[1:], part[1:], strict=True)))
    return whole
