"""An invented club with something for every page: two issues, a further list, an event, and a long-time winner."""

import random
from datetime import date, timedelta

from tests.support import POWERS, editing, game, run, write_workbook

NAMES = [
    "Ann Able",
    "Zoë O'Neill",
    "Søren Ørsted",
    "Dan Doyle",
    "Łukasz Wójcik",
    "Fay Frost",
    "Gus Grant",
    "Maximilian von Hohenzollern-Sigmaringen",
    "Ida Innes",
    "José Núñez",
    "Kit Kerr",
    "Lea Lund",
    "Mo Marsh",
    "Ned Noble",
]


def club_games():
    """Ann Able wins every third game, with each power in turn. The last four are the Cup's."""
    dice, games = random.Random(17), []
    for number in range(40):
        players = dice.sample(NAMES[1:], 7)
        sharers = dice.sample(POWERS, dice.choice([1, 1, 2, 3]))
        if number % 3 == 0:
            players[number % 7], sharers = NAMES[0], [POWERS[number % 7]]
        when = date(2019, 1, 5) + timedelta(41 * number)
        press = "none" if number % 2 else "full"
        games.append(game(f"Game {number + 1}", ", ".join(sharers), players, Finished=when, Press=press))
    for number, order in ((1, NAMES), (2, NAMES[::2] + NAMES[1::2])):
        for board, (players, result) in enumerate(((order[:7], "A/E"), (order[7:], "F/G/T")), 1):
            centres = [12, 10, 4, 3, 0, 3, 2] if board == 1 else [0, 2, 11, 9, 1, 3, 8]
            place = {"Event": "Autumn Cup", "Round": number, "Board": board, "Finished": date(2023, 10, 6 + number)}
            games.append(game(f"Cup R{number} B{board}", result, players, centres, **place))
    return games


def club_workbook(folder):
    """Spring was published before the last six games, and Autumn after them."""
    games = club_games()
    book = write_workbook(
        folder / "club.xlsx",
        [each | {"Status": "void" if at >= len(games) - 6 else None} for at, each in enumerate(games)],
        settings={"Latest issue": "Spring 2023", "List name": "Invented Diplomacy Club", "Extra sheets": "ANTARES"},
        players=[{"Player": NAMES[0], "Started": date(2015, 1, 1)}],
        lists=[{"List": "Gunboat", "Press": "none", "System": "Skill", "Minimum games": 8}],
        events=[{"Event": "Autumn Cup", "Scoring": "sum of squares", "Rounds": 2}],
        entrants=[{"Player": name, "Team": ("North", "South")[at % 2]} for at, name in enumerate(NAMES)],
    )
    assert (ran := run("update", book)).status == 0, ran
    with editing(book) as workbook:
        workbook["Settings"]["B2"] = "Autumn 2023"
        for row in workbook["Games"].iter_rows():
            for cell in row:
                if cell.value == "void":
                    cell.value = None
    assert (ran := run("update", book)).status == 0, ran
    return book
