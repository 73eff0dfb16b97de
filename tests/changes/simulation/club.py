"""Three people who keep one list, and what each of them may type in his own copy."""

import copy
from dataclasses import dataclass, field
from itertools import count

from tests.changes.simulation import oracle, workbooks
from tests.changes.simulation.workbooks import CENTRES, PER_GAME, PER_PLAYER, POWERS

_FIRST_NAMES = (
    "Alda Boris Cleo Dario Edith Fabio Greta Hugo Ingrid Jonas Katya Lucas Mirela Nestor Olive Piotr Quinn Rosa"
)
_NAMES = [f"{name} {name[::-1].title()}son" for name in _FIRST_NAMES.split()]
_FIRST_DAY = 44000
#: Between two Updates, nobody changes more of a game's seats than this, unless he draws a board again.
_MOST_SEATS = 3


@dataclass
class Person:
    """Someone with a copy of the workbook. A copy of this record is the file as he sends it."""

    file: str
    author: str
    #: True while he has the earlier release.
    is_behind: bool
    is_one_who_updates: bool
    data: bytes = b""
    headers: list = field(default_factory=list)
    games: list = field(default_factory=list)
    truth: oracle.Truth = field(default_factory=lambda: oracle.Truth({}))
    is_updated: bool = False
    #: The columns that he has deleted since his last Update. Putting one back empty would be to clear its cells.
    lost_columns: tuple = ()
    #: Each game as it stood at his last Update, or when he has since typed it, by Ref.
    known: dict = field(default_factory=dict)
    #: The games as they stood before each of his latest edits, for undoing them.
    earlier: list = field(default_factory=list)

    def updated(self, data):
        """He goes on from a workbook that has just been updated."""
        self.data, self.is_updated, self.lost_columns = data, True, ()
        self.known = {game["Ref"]: game for game in self.games}

    def sent(self):
        return copy.copy(self)


class Club:
    """A list, in one layout and with one habit of naming and dating its games, and its three keepers."""

    def __init__(self, dice):
        self.dice, self._minutes, self._serials = dice, count(), count(1)
        self.is_per_player = dice.random() < 0.35
        kinds = ["named", "undated", "board"] + ["unnamed", "bare"] * (not self.is_per_player)
        self._kinds = dice.choice([kinds, kinds, *([kind] for kind in kinds)])
        self._names = _NAMES[: dice.choice([12, 18])]
        # Two of three copies can be told apart by their names, or by who saved them, or by both.
        has_names, has_authors = dice.choice([(True, True), (True, True), (False, True), (True, False)])
        is_behind = dice.random() < 0.3
        self.people = [
            Person(f"{name if has_names else 'league'}.xlsx", name * has_authors, is_behind, dice.random() < 0.6)
            for name in ("keeper", "first", "second")
        ]
        keeper = self.people[0]
        keeper.headers = list(PER_PLAYER if self.is_per_player else PER_GAME)
        for _ in range(4):
            keeper.games.append(self._new_game(keeper))
        self.save(keeper)

    def save(self, person, replacements=(), is_sorted=False):
        minute = next(self._minutes)
        person.data = workbooks.saved(person.data, person.headers, person.games, person.author, minute, replacements)
        person.truth = oracle.observed(person.truth, person.games, person.lost_columns, is_sorted)
        person.is_updated = False

    def _spelling(self, person, name):
        """A player's name as this person's copy has it."""
        known = (game[power] for game in person.games for power in POWERS)
        return next((each for each in known if each.split()[0] == name.split()[0]), name)

    def _result(self):
        return ", ".join(sorted(self.dice.sample(POWERS, self.dice.choice([1, 1, 2, 3]))))

    def _day(self):
        """Games are played as time goes on, and often two on one day."""
        return _FIRST_DAY + next(self._serials) // 2

    def _next_number(self, person):
        return str(1 + max((int(game["Game"]) for game in person.games if game.get("Game", "").isdecimal()), default=0))

    def _new_game(self, person):
        dice, kind, serial = self.dice, self.dice.choice(self._kinds), next(self._serials)
        players = (self._spelling(person, name) for name in dice.sample(self._names, len(POWERS)))
        game = {"Ref": f"r{serial}", **dict(zip(POWERS, players, strict=True))}
        if kind in ("named", "undated"):
            game["Game"] = self._next_number(person)
        if kind == "board":
            game |= {"Event": "Cup", "Round": 1 + serial // 6, "Board": 1 + serial % 6}
        if dice.random() < (0.5 if kind == "board" else 0.85):
            game |= {"Result": self._result()} | ({} if kind in ("undated", "bare") else {"Finished": self._day()})
        return game

    def _changed(self, person, game):
        """A game with one thing changed."""
        dice, game = self.dice, dict(game)
        what = dice.choice(["name", "date", "seat", "seat", "swap", "result", "result", "note", "centres"])
        if what == "name" and "Game" in game:
            game["Game"] = f"Heron {next(self._serials)}"
        elif what == "date" and "Finished" in game:
            game["Finished"] += dice.choice([-9, -1, 1, 9])
        elif what == "seat":
            seated = {game[power].split()[0] for power in POWERS}
            others = [name for name in self._names if name.split()[0] not in seated]
            game[dice.choice(POWERS)] = self._spelling(person, dice.choice(others))
        elif what == "swap":
            one, other = dice.sample(POWERS, 2)
            game[one], game[other] = game[other], game[one]
        elif what == "result":
            if "Result" not in game and not {"undated", "bare"} >= set(self._kinds):
                game["Finished"] = self._day()
            game["Result"] = self._result()
        elif what == "note":
            game["Notes"] = dice.choice([None, f"Remark {next(self._serials)}"])
        elif what == "centres" and "Result" in game:
            game[CENTRES] = dice.randint(1, 12)
        return {key: value for key, value in game.items() if value is not None}

    def _corrected(self, person, game):
        """A game with up to four changes."""
        known = person.known.get(game["Ref"], game)
        person.known = {**person.known, game["Ref"]: known}
        for _ in range(self.dice.choice([1, 1, 2, 3, 4])):
            changed = self._changed(person, game)
            seats = sum(changed[power] != known[power] for power in POWERS)
            game = changed if seats <= _MOST_SEATS or all(changed[power] == game[power] for power in POWERS) else game
        return game

    def _typed_too(self, person):
        """A game that another has just typed, and that this person has not seen. He gives it his own next number."""
        unseen = [
            game
            for other in self.people
            for game in other.games[-1:]
            if game["Ref"] not in person.truth.games and "Status" not in game
        ]
        unseen = [game for game in unseen if all(each["Ref"] != game["Ref"] for each in person.games)]
        return [game | ({"Game": self._next_number(person)} if "Game" in game else {}) for game in unseen[:1]]

    def _edited(self, person):
        """His games after one edit."""
        dice, games = self.dice, list(person.games)
        what = dice.choices(["add", "correct", "undo", "delete", "void", "twice", "redraw"], [8, 10, 3, 2, 1, 1, 1])[0]
        at = dice.randrange(len(games))
        if what == "add":
            games.append(self._new_game(person))
        elif what == "twice":
            games += self._typed_too(person)
        elif what == "undo":
            games = person.earlier[-1] if person.earlier else games
        elif what == "delete" and len(games) > 2:
            del games[at]
        elif "Status" in games[at]:
            return games
        elif what == "void":
            games[at] = games[at] | {"Status": "void"}
        elif what == "correct":
            games[at] = self._corrected(person, games[at])
        elif what == "redraw" and "Board" in games[at] and "Result" not in games[at]:
            players = (self._spelling(person, name) for name in dice.sample(self._names, len(POWERS)))
            games[at] = games[at] | dict(zip(POWERS, players, strict=True))
        return games

    def edit(self, person):
        """Types one to three edits, and saves."""
        for _ in range(self.dice.choice([1, 1, 2, 3])):
            games = [
                {key: game[key] for key in game if key not in person.lost_columns} for game in self._edited(person)
            ]
            if games != person.games:
                is_undone = games in person.earlier[-1:]
                person.earlier = person.earlier[:-1] if is_undone else [*person.earlier, person.games]
                person.games = games
        used = {
            header
            for game in person.games
            for row in workbooks.rows_of(game, person.headers)
            for header in row
            if row[header]
        }
        layout = PER_PLAYER if self.is_per_player else PER_GAME
        person.headers = [*person.headers, *(each for each in layout if each in used and each not in person.headers)]
        self.save(person)

    def tidy(self, person):
        """Sorts the rows, moves or deletes a column, or respells a player with Replace All, and saves."""
        dice, what, person.earlier = self.dice, self.dice.choice(["sort", "move", "delete", "replace"]), []
        if what == "sort":
            key, is_reversed = dice.choice(["Finished", "Game", "Austria"]), dice.random() < 0.3
            person.games = sorted(person.games, key=lambda game: str(game.get(key, "")), reverse=is_reversed)
            self.save(person, is_sorted=True)
        elif what == "move":
            person.headers = dice.sample(person.headers, len(person.headers))
            self.save(person)
        elif what == "delete":
            names = [game["Game"] for game in person.games if "Game" in game]
            refs = [game["Ref"] for game in person.games]
            has_doubles = len(set(names)) < len(names) or len(set(refs)) < len(refs)
            key = dice.choice(["Notes", CENTRES] + ["Status"] * (not has_doubles))
            header = "Centres" if self.is_per_player and key == CENTRES else key
            person.headers = [each for each in person.headers if each != header]
            person.games = [{each: value for each, value in game.items() if each != key} for game in person.games]
            person.lost_columns += (key,)
            self.save(person)
        elif not person.is_behind and not self._has_plain_lineage(person):
            was = dice.choice(person.games)[dice.choice(POWERS)]
            now = f"{was.split()[0]} {dice.choice('BCDFG')}ell{'aeiou'[next(self._serials) % 5]}ford"
            person.games = [
                {key: now if value == was else value for key, value in game.items()} for game in person.games
            ]
            self.save(person, [(was, now)])

    @staticmethod
    def _has_plain_lineage(person):
        """True for a copy that the earlier release saved last, whose lineage Replace All would spoil."""
        return "\u2822" not in workbooks.text(person.data)
