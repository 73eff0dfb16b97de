"""DipTV, DBN, the WDD and webDiplomacy."""

import contextlib
import json
import re
from datetime import date

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from dipxl import DipxlError
from dipxl.jobs import pipeline
from tests.reading.importers.samples import EXPORTS, errors, games, loaded, result, sample, source
from tests.support import POWERS, SEVEN, by_player, records

NAMES = sorted(path.name for path in EXPORTS.iterdir())


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_format_is_told_by_its_contents_however_it_was_saved(name, encoding):
    text = sample(name).replace("Bob", "Böb")
    saved = (text.replace("\n", "\r\n") + "\r\n").encode(encoding)
    assert [game.rated for game in games(saved, "download")] == [game.rated for game in games(text, name)]
    assert "Böb Baker" in games(saved, "download.csv")[0].rated


@pytest.mark.parametrize("name", ["diptv-tournament.json", "dbn-rows.csv"])
def test_one_game_of_the_cup(name):
    [game] = games(sample(name))
    assert (game.event, result(game), game.centres) == ("Cup", "A/E/F/G", (12, 10, 9, 3, 0, 0, 0))
    assert game.seats[4][0].exited == 1905


def tournament(centres, draw=None, **more):
    seats = zip(("Austria-Hungary", *POWERS[1:]), SEVEN, centres, strict=True)
    players = {power: {"name": name, "final_scs": count} | more.get(power, {}) for power, name, count in seats}
    game = {"started": "2025-01-01T10:00:00Z", "draw": draw, "players": players}
    return json.dumps({"name": "Cup", "rounds": {"1": {"games": {"A": game}}, "2": {"games": {"A": game}}}})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (tournament([18, 10, 6, 0, 0, 0, 0]), "A"),
        (tournament([12, 10, 9, 3, 0, 0, 0], {"year": 1908, "powers": ["Austria-Hungary", "France"]}), "A/F"),
        (tournament([12, 10, 9, 3, 0, 0, 0], {"year": 1908}, England={"in_draw": True}), "E"),
        (tournament([None] * 6 + [0]), ""),
    ],
)
def test_how_a_diptv_game_ended(text, expected):
    found = loaded(text).games
    assert [(game.round, result(game)) for game in found] == [("1", expected), ("2", expected)] and not errors(text)


def test_a_problem_points_at_a_place_in_the_file():
    [message] = errors(sample("diptv-tournament.json").replace('"final_scs": 3', '"final_scs": "three"'))
    assert message.startswith("Round 1, R1G1, Germany, Centres: ")


def test_a_board_call_with_and_without_results():
    assert result(games(sample("diptv-board-call.csv"))[0]) == "A"
    called = "\n".join(line.rpartition(",")[0] for line in sample("diptv-board-call.csv").splitlines())
    assert [(game.name, game.status) for game in games(called)] == [("R1G1", "playing")]


def test_preferences_are_applicants():
    [one] = loaded("Id,First Name,Last Name,Preferences\n4,Ann,Able,FET\n").applicants
    assert (one.player, one.preferences) == ("Ann Able", (2, 1, 6))


def dbn_game(label, centres, voted_out=()):
    lines = {
        power: {"CenterCount": count, "InGameAtEnd": count > 0 and power not in voted_out, "Score": count}
        for power, count in zip(POWERS, centres, strict=True)
    }
    about = {"Competition": "Cup", "GameLabel": label, "DateEnded": "2021-03-01", "CommunicationType": "Full"}
    return about | {"Players": dict(zip(POWERS, SEVEN, strict=True)), "ResultSummary": lines}


def test_dbn_json_of_one_game_or_many():
    one, other = dbn_game("B1", [12, 10, 9, 3, 0, 0, 0], ["Germany"]), dbn_game("B2", [0, 10, 18, 6, 0, 0, 0])
    [game] = games(json.dumps(one))
    assert (result(game), game.finished, game.press, game.scores[1]) == ("A/E/F", date(2021, 3, 1), "full", 10)
    assert list(map(result, games(json.dumps([one, other])))) == ["A/E/F", "F"]


def dbn_lines(number, centres, size):
    lines = {
        power: {"Player": {"PlayerID": at + 1, "PlayerName": name}, "Country": power, "CenterCount": count}
        | {"InGameAtEnd": int(count > 0), "YearOfElimination": None if count else 1905}
        for at, (power, name, count) in enumerate(zip(POWERS, SEVEN, centres, strict=True))
    }
    about = {"GameID": number, "Label": "B1", "EndDate": "2024-05-01", "DrawSize": size, "GameYearsCompleted": 8}
    return about | {"Competition": {"CompetitionID": 1, "CompetitionName": "Cup"}, "ResultLines": lines}


def answer(content):
    return {"success": True, "content": content}


def test_dbn_json_as_its_api_gives_it():
    one, other = dbn_lines(7, [12, 10, 9, 3, 0, 0, 0], 4), dbn_lines(8, [0, 10, 18, 6, 0, 0, 0], 1)
    for value in ([one, other], [answer([one, other])], answer([one, other]), [answer([one]), answer([other])]):
        found = games(json.dumps(value))
        assert [(each.name, result(each)) for each in found] == [("B1 #7", "A/E/F/G"), ("B1 #8", "F")]
        assert (found[0].event, found[0].finished, found[0].last_year) == ("Cup", date(2024, 5, 1), 1908)
    assert result(games(json.dumps([answer([dbn_game("B1", [12, 10, 12, 0, 0, 0, 0])])]))[0]) == "A/E/F"
    with pytest.raises(DipxlError, match="could not answer"):
        source(json.dumps([answer([one]), {"success": False, "message": "No parameters"}]))


def test_dbn_json_with_a_draw_size_that_disagrees():
    centres = [12, 10, 9, 3, 0, 0, 0]
    for value in (dbn_game("B1", centres) | {"DrawSize": 3}, [answer([dbn_lines(1, centres, "3")])]):
        [message] = errors(json.dumps(value))
        assert "a draw size of 3, but has 4 sharing" in message and '"' not in message


@pytest.mark.parametrize("given", [{}, {"France": {"name": "Cat Clark"}}])
def test_a_diptv_game_whose_powers_are_not_given_out_has_not_begun(given):
    game = {"started": "2025-01-01T10:00:00Z", "players": given | {"None": {"name": "Ann Able"}}}
    [found] = games(json.dumps({"name": "Cup", "rounds": {"1": {"games": {"A": game}}}}))
    assert (found.status, found.map.powers, found.finished) == ("playing", tuple(POWERS), None)


@pytest.mark.parametrize("name", ["/o\\", "a\\b", "\\\\", 'a",', '","', 'x\\"y', "a,b"])
def test_a_handle_with_backslashes_or_quotes(name):
    text = sample("webdiplomacy-dump.txt").replace("Ann Able", name.replace('"', '\\"'))
    assert loaded(text).games[0].rated == (name, *games(sample("webdiplomacy-dump.txt"))[0].rated[1:])


def test_a_dump_that_a_spreadsheet_saved_without_its_quotes():
    text = sample("webdiplomacy-dump.txt").replace('"', "").replace("Ann Able", '"a\\b, c"')
    assert loaded(text).games[0].rated[0] == "a\\b, c"


@pytest.mark.parametrize("name", ["dbn-rows.csv", "wdd-boards.csv", "diptv-board-call.csv"])
def test_a_table_under_a_title_with_its_figures_as_decimals(name):
    text = "The Cup\n\n" + re.sub(r",([0-9]+)(?=,)", r",\1.0", sample(name))
    assert [(each.rated, each.sharers) for each in games(text)] == [
        (each.rated, each.sharers) for each in games(sample(name))
    ]


def test_a_draw_size_that_disagrees_is_an_error():
    assert "draw size of 3" in errors(sample("dbn-rows.csv").replace(",4,8,", ",3,8,"))[0]
    assert "draw size of 3 and 4" in errors(sample("wdd-boards.csv").replace("12,,4", "12,,3"))[0]


def test_wdd_boards():
    found = games(sample("wdd-boards.csv"))
    assert list(map(result, found)) == ["A/E/F/G"] * 2 and len({name for each in found for name in each.players}) == 14
    on_time = "\n".join(line[:-1] if at else line for at, line in enumerate(sample("wdd-boards.csv").splitlines()))
    assert list(map(result, games(on_time.replace(",", ";")))) == ["A/E/F/G"] * 2
    namesakes = games(sample("wdd-boards.csv").replace("Zed,Able,1", "Ann,Able,2"))
    assert namesakes[0].rated[0] == "Ann Able" != namesakes[1].rated[0]


def test_webdiplomacy_names_no_powers():
    text = sample("webdiplomacy-dump.txt").replace("Cat Cole", 'Cat \\"C\\", Cole')
    ratings = by_player(records(pipeline.reckon(loaded(text)).tables["Ratings"]), "Rating")
    assert (ratings["Ann Able"], ratings["Bob Baker"], ratings['Cat "C", Cole']) == (725, 725, 550)
    [game] = games(text)
    assert (game.map.has_powers, game.finished, game.last_year) == (False, date(2020, 9, 13), 1910)
    assert games(text.replace("1600000000", "2000000000"))[0].finished is None


@pytest.mark.parametrize("handle", ["a>b", "CD", "Zed (out)", "?", "-"])
def test_a_handle_that_looks_like_notation_is_one_player(handle):
    [game] = loaded(sample("webdiplomacy-dump.txt").replace("Ann Able", handle)).games
    assert (game.status, len(game.players), len(game.sharers), game.seats[0][0].fate) == ("rated", 7, 2, "")


def test_a_dump_that_is_cut_short():
    with pytest.raises(DipxlError, match="line 3 is damaged"):
        source(sample("webdiplomacy-dump.txt")[:300])


@pytest.mark.slow
@seed(1)
@settings(max_examples=200, deadline=None)
@given(
    st.sampled_from(NAMES),
    st.integers(0, 2000),
    st.integers(0, 12),
    st.sampled_from(["", "null", "[]", "{}", "1e999", "-1", '"', ",", "\n", ":", "\\", "9" * 30, "x", "\0"]),
)
def test_a_spoilt_export_is_read_or_explained(name, at, cut, new):
    text = sample(name)
    at %= len(text)
    with contextlib.suppress(DipxlError):
        assert "Checks" in pipeline.reckon(loaded(text[:at] + new + text[at + cut :])).tables
