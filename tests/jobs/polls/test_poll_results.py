from dipxl.jobs.polls.result_tables import build
from tests.ballots import counts, results, vote


def test_ties_stand():
    ballots = {"Ann": ["B", "A", "C"], "Bob": ["A", "B", "C"]}
    votes = [vote(voter, name, Place=at) for voter, names in ballots.items() for at, name in enumerate(names, 1)]
    found = [(row["Rank"], row["Nominee"], row["Points"]) for row in results(votes)["Zines"]]
    assert found == [(1, "A", 9), (1, "B", 9), (3, "C", 6)]


def test_rank_follows_final_and_av_has_a_rank_of_its_own():
    votes = [vote("Ann", "A", 10), vote("Bob", "A", 6), vote("Bob", "B", 7)]
    found = [(row["Rank"], row["Nominee"], row["Final"], row["AV rank"]) for row in results(votes)["Zines"]]
    assert found == [(1, "B", 8.5, 2), (2, "A", 4, 1)]


def test_polls_and_years_are_listed_apart():
    votes = [vote("Ann", "A", 5, Year=1982), vote("Ann", "A", 6, "GMs"), vote("Ann", "A", 7, Year=1983)]
    found = {title: rows[0].get("AV") or rows[0]["Mean"] for title, rows in results(votes).items()}
    assert list(found.items()) == [("Zines 1983", 7), ("Zines 1982", 5), ("Zines over the years", 6), ("GMs", 6)]


def test_sheet_names_are_ones_that_excel_allows():
    titles = ["Zines/subzines", "Zines:subzines", "'Best'", "History", "games", "???", "x" * 40, "x" * 41]
    names = [table.name for table in build(counts([vote("Ann", "A", 5, title) for title in titles]))]
    assert len({name.lower() for name in names} - {"history", "games"}) == len(titles)
    assert all(0 < len(name) <= 31 and not set(name) & set("[]:*?/\\'") for name in names)
