"""This module gathers each person's names from every sheet, and settles who is private.

A Private mark that might belong to someone makes him private, with a warning, until the keeper says otherwise by giving
him a row of his own on Players.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain

from dipxl.model.ledger import Ledger, Person, Player
from dipxl.model.mentions import checksum_of, forms_of, is_checksum, letters_of
from dipxl.model.names import name_key, without_id
from dipxl.model.powers import POWERS
from dipxl.model.problems import PRIVACY, Problem
from dipxl.model.words import listing
from dipxl.reading.cells.values import text
from dipxl.reading.sheets.renames import Renames, are_alike
from dipxl.reading.sheets.roster import Roster


def named_elsewhere(ledger: Ledger) -> Iterator[str]:
    """Yields each name as it is typed in any column of people, on any input sheet, but for the seats and Players."""
    for sheet, workings in ledger.workings.items():
        for field in workings.fields if sheet != "Players" and workings.is_read else ():
            is_a_seat = sheet == "Games" and field.name in ("Player", *POWERS)
            if field.holds == "player" and field.name in workings.columns and not is_a_seat:
                cells = (workings.values(first, workings.columns[field.name]) for first in workings.records)
                yield from filter(None, map(text, chain.from_iterable(cells)))


def is_unmarked(name: str, ledger: Ledger) -> bool:
    """True unless a player's own row on Players says yes or no under Private."""
    listed = ledger.players.get(name)
    return not listed or not (listed.private or listed.is_said_public)


def mark_carried(name: str, successors: Sequence[str]) -> str:
    """Returns the warning for a Private mark that covers whoever now has the games of the name beside it."""
    return (
        f"{name} is marked Private, and the games that were his now have {listing(successors)}, who is kept private "
        "too. Type the new name here, and the old one under Also known as. If the new name may be published, give it "
        "a row with no under Private."
    )


def _rows_left_behind(ledger: Ledger, former: Mapping[str, Sequence[str]]) -> Iterator[Problem]:
    """Yields a warning for each row of Players whose figures a rename has parted from their games."""
    left = [(ledger.players[name], new) for new, old in former.items() for name in old if name in ledger.players]
    seated = {player for game in ledger.games for player in game.players} if left else set()
    for row, new in left:
        has_figures = row.opening_rating is not None or row.opening_peak or row.opening_ladder or row.started
        if has_figures and not row.private and row.name not in seated and new not in ledger.players:
            message = (
                f"The games that were published as {row.name}'s now have {new}, but the figures in this row do not "
                f"count for him. If they are one player, type {new} here."
            )
            yield Problem("warning", row.spot, "rows left behind", message)


class _Marks:
    """Works out whom each Private mark on Players covers."""

    def __init__(self, ledger: Ledger, roster: Roster, former: Mapping[str, Sequence[str]], by_id: Collection[str]):
        self._ledger, self._roster, self._former, self._by_id = ledger, roster, former, by_id
        self._unlisted = [name for name in roster.first_met if name not in ledger.players]
        self._unlisted_by_key: dict[str, list[str]] = defaultdict(list)
        for name in self._unlisted:
            self._unlisted_by_key[letters_of(without_id(name))].append(name)
        self._active = {player for game in ledger.games for player in game.players}
        self._active.update(map(roster.shown, named_elsewhere(ledger)))

    def covered(self, player: Player, spellings: Sequence[str]) -> tuple[list[str], str]:
        """Returns the others whom a private player's row may mean, and what to tell the keeper, if anything."""
        name = player.name
        if renamed := [new for new, old in self._former.items() if name in old and is_unmarked(new, self._ledger)]:
            return renamed, mark_carried(name, renamed)
        # A name that is given with an id cannot mean someone who has another.
        is_identified = name in self._by_id or without_id(name) != name
        open_keys = {
            key for each in spellings if not is_identified and without_id(each) == each for key in forms_of(each)
        }
        alike = [
            other
            for key in sorted({key for each in spellings for key in forms_of(each)})
            for other in self._unlisted_by_key.get(key, ())
            if key in open_keys or other not in self._roster.by_id.values()
        ]
        if name in self._active or player.opening_rating is not None or player.opening_ladder:
            if not alike:
                return [], ""
            has_ids = any(other in self._roster.by_id.values() for other in alike)
            mend = (
                "Type the right one's id in this row, in a column headed Player ID."
                if has_ids
                else "If they are one, type the other spelling under Also known as; if not, give each a row here."
            )
            return alike, f"This Private row may mean {listing([name, *alike], 'or')}, so each is kept private. {mend}"
        alike = alike or [other for other in self._unlisted if are_alike(name, other)]
        meanwhile = f" Meanwhile {listing(alike)} is kept private." if alike else ""
        return alike, (
            f"{name} is marked Private, but no game has that name. If he plays under another, it would be published: "
            f"type it under Also known as.{meanwhile}"
        )


def _returned(ledger: Ledger, roster: Roster) -> Iterator[tuple[str, Player]]:
    """Yields each name that was forgotten and has been typed again, with the row that stands for it."""
    rows = {alias: each for each in ledger.players.values() for alias in each.aliases if is_checksum(alias)}
    for name in roster.first_met if rows else ():
        if name not in ledger.players and (row := rows.get(checksum_of(letters_of(name)))):
            yield name, row


def with_people(ledger: Ledger, roster: Roster, renames: Renames, by_id: Collection[str]) -> Ledger:
    """Returns the ledger with its people, and with a warning for each Private mark that is in doubt.

    `renames` has read the issues, and `by_id` are the players whose rows on Players have their ids.
    """
    former, second_bearers = renames.former, set(renames.second_bearers())
    marked = [each for each in ledger.players.values() if each.private]
    shared = {name_key(without_id(name)) for name in roster.by_id.values() if without_id(name) != name}
    namesakes = {name for name in roster.by_id.values() if name_key(without_id(name)) in shared}
    spellings = roster.spellings()
    private, problems = {each.name for each in marked}, list(_rows_left_behind(ledger, former))
    marks = _Marks(ledger, roster, former, by_id) if marked else None
    for player in marked:
        others, message = marks.covered(player, [player.name, *player.aliases]) if marks else ([], "")
        private.update(others)
        if message:
            problems.append(Problem("warning", player.spot, PRIVACY, message))
    for name, row in _returned(ledger, roster):
        private.add(name)
        message = (
            f"{name} was forgotten, as {row.name}, so he is kept private. If this is the same person, forget him "
            "again; if it is another, give him a row on Players."
        )
        problems.append(Problem("warning", roster.first_met[name], PRIVACY, message))
    people, ids = {}, defaultdict(list)
    for player_id, holder in roster.by_id.items():
        ids[holder].append(player_id)
    for name in (*private, *namesakes, *former, *second_bearers, *(name for name, his in spellings.items() if his[1:])):
        his = spellings.get(name, [name])
        people[name] = Person(
            name,
            spellings=tuple(each for each in his if not is_checksum(each)),
            former_names=tuple(former.get(name, ())),
            checksums=tuple(filter(is_checksum, his)),
            ids=tuple(ids[name]) if name in namesakes else (),
            joined_ids=tuple(ids[name]) if ids[name][1:] else (),
            is_private=name in private,
            is_second_bearer=name in second_bearers,
        )
    return ledger._replace(people=dict(sorted(people.items())), problems=(*ledger.problems, *problems))
