"""The site as a player uses it. Its figures are checked against the workbook's sheets, or against the rules."""

import re
from collections import Counter

import pytest

from dipxl.publishing import site
from dipxl.publishing.site import html_file
from tests.publishing.site.club import NAMES
from tests.publishing.site.reader import site_of
from tests.support import POWERS, SEVEN, game, random_games, read_report, report

PAGES = [
    "",
    "?list=gunboat",
    "player/ann-able?with=dan-doyle",
    "player/maximilian-von-hohenzollern-sigmaringen?list=gunboat",
    "versus",
    "versus/ann-able/maximilian-von-hohenzollern-sigmaringen",
    "games",
    "game/game-2",
    "ladder",
    "events",
    "event/autumn-cup",
    "records",
    "certificate/ann-able/tour",
    "player/nobody",
]


def number(text):
    return float(text.split()[0].replace("−", "-")) if text else 0


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_passes_axe_and_fits_390_pixels(reader, axe, scheme):
    page = reader.page
    page.emulate_media(color_scheme=scheme)
    page.evaluate(axe)
    for address in PAGES:
        page.evaluate("address => location.hash = address", address)
        reader.wait()
        assert (reader.title == "Not found") == (address == "player/nobody")
        faults = [(each["id"], each["nodes"][0]["html"]) for each in page.evaluate("axe.run()")["violations"]]
        assert (faults, page.evaluate("document.documentElement.scrollWidth")) == ([], 390), address


def test_the_front_has_each_list_in_full_with_its_movement(reader, club):
    published = read_report(club, "Published")
    spring = {row["Name"]: row for row in published if (row["Issue"], row["Entry"]) == ("Spring 2023", "player")}
    for shown, row in zip(reader.rows("Ratings"), read_report(club, "Ratings"), strict=True):
        was = spring[row["Player"]]
        climbed = was["Place"] - row["Rank"]
        arrow = f"{'▲' if climbed > 0 else '▼'}{abs(climbed)}" if climbed else ""
        assert shown[:3] == [f"{row['Rank']}{arrow}", row["Player"], str(row["Rating"])]
        assert number(shown[3]) == row["Rating"] - was["Rating"]
    assert [row[1] for row in reader.rows("Ladder")] == [row["Player"] for row in read_report(club, "Leap Frog")][:10]
    assert "Ann Able (Austria) and Zoë O'Neill (England) drew" in reader.text
    reader.follow("Gunboat")
    assert [(row[1].splitlines()[0], number(row[2]), "provisional" in row[1]) for row in reader.rows("Gunboat")] == [
        (row["Player"], round(row["Rating"], 1), not row["Rank"]) for row in read_report(club, "Gunboat")
    ]


def test_the_search_finds_any_part_of_a_name_without_its_accents(reader):
    sought = {
        "zoe": 1,
        "oneill": 1,
        "RSTED": 2,
        "soren o": 2,
        "lukasz wojc": 4,
        "Núñ": 9,
        "nunez, jose": 9,
        "zollern": 7,
    }
    for typed, at in sought.items():
        reader.page.get_by_role("searchbox").fill(typed)
        assert reader.page.locator("main a:visible bdi").all_inner_texts() == [NAMES[at]]
    reader.page.get_by_role("searchbox").fill("(")
    assert "Nobody has such a name." in reader.text


def test_a_players_page_has_every_game_as_history_has_it(reader, club):
    history = read_report(club, "History")
    his = [row for row in history if row["Player"] == "Dan Doyle"]
    reader.follow("Dan Doyle")
    assert [(row[0].splitlines()[0], number(row[2]), number(row[3])) for row in reader.rows("Games")] == [
        (row["Game"], row["Change"], row["After"]) for row in reversed(his)
    ]
    line = next(row for row in read_report(club, "Ratings") if row["Player"] == "Dan Doyle")
    assert [reader.tiles[each] for each in ("Rating", "Place", "Peak")] == [
        str(line[each]) for each in ("Rating", "Rank", "Peak")
    ]
    for power, *figures in reader.rows("Record by power"):
        results = [row["Result"] for row in his if power in (row["Power"], "All")]
        assert list(map(int, figures)) == [len(results), *map(results.count, ("win", "draw", "loss"))]
    assert f"Has won with {len({row['Power'] for row in his if row['Result'] == 'win'})} of the 7" in reader.text
    games = {row["Game"] for row in his}
    met = Counter(row["Player"] for row in history if row["Game"] in games and row not in his)
    shown = {name: int(times) for name, times, _ in reader.rows("Met most often")}
    assert shown.items() <= met.items() and list(shown.values()) == sorted(met.values(), reverse=True)[:6]


def test_a_point_leads_to_its_game_by_mouse_or_keys_and_another_graph_can_be_laid_over(reader):
    page = reader.page
    reader.open("player/ann-able")
    points = page.locator(".plot a")
    assert points.count() == 16
    box = points.nth(1).bounding_box()
    page.mouse.click(box["x"] + 4, box["y"] + 22)
    reader.wait()
    assert reader.title == "Game 4"
    page.go_back()
    reader.wait()
    page.locator(".plot a[tabindex='0']").focus()
    for key in ("Home", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    reader.wait()
    assert reader.title == "Game 7"
    reader.open("player/ann-able")
    reader.choose("Compare with another player", "doyle")
    assert page.locator(".series").count() == 2 and reader.address == "player/ann-able?with=dan-doyle"


def test_head_to_head_for_any_two(reader, tmp_path):
    results = ["A", "A/F", "E", "A/E", "T", "T", "F/G", "A"]
    games = [game(f"G{at}", result) for at, result in enumerate(results)]
    games += [game("G7", "", (), Status="reversal"), game("Apart", "A", ["Hal Hart", *SEVEN[1:]])]
    reader.open("", site_of(tmp_path / "site.html", games))
    reader.follow("Head to head")
    reader.choose("The first player", "able")
    reader.choose("against whom", "baker")
    assert reader.tiles == {"Ann Able ahead": "2", "Bob Baker ahead": "1", "Drew together": "1", "Both lost": "3"}
    reader.choose("someone else", "hart")
    assert "never met" in reader.text
    reader.open("game/g7-reversal")
    assert "The result of G7 was taken back." in reader.text and "Takes back the score of" in reader.text


@pytest.mark.parametrize("system", ["ODD", "Skill"])
def test_a_game_has_the_words_of_history_even_when_packed_in_parts(reader, tmp_path, monkeypatch, system):
    monkeypatch.setattr(html_file, "MOST_UNPACKED", 0)
    monkeypatch.setattr(site, "PART_SIZE", 5)
    games, settings = random_games(3, 12), {"System": system}
    reader.open("", site_of(tmp_path / "site.html", games, settings=settings))
    assert (
        "application/json"
        not in reader.site.read_text("utf-8").partition("</footer>")[2].partition('\n<script type="module')[0]
    )
    for row in report("History", games, settings=settings):
        if reader.title != row["Game"]:
            reader.open(f"game/{row['Game'].lower()}")
            seats = iter(reader.page.locator(".seat").all_inner_texts())
        seat = next(seats)
        assert seat.startswith(row["Player"]) and row["Power"] in seat and row["Working"] in seat
        shown = re.search(r"([0-9.]+) to ([0-9.]+)\n", seat).groups()
        assert list(map(float, shown)) == [round(row["Before"], 1), round(row["After"], 1)]


def test_the_words_can_be_forwarded(reader, tmp_path):
    reader.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    reader.open("game/1970a", site_of(tmp_path / "site.html", [game("1970A", "France")]))
    reader.page.get_by_role("button", name="Copy the words for Ann Able").click()
    reader.page.get_by_text("Copied").wait_for()
    assert reader.page.evaluate("navigator.clipboard.readText()") == (
        "1970A\nAnn Able (Austria): −50, from 600 to 550. Lost to Cat Clark, and pays the stake of 50."
    )


def test_an_event_has_its_standings_awards_and_boards(reader, club):
    reader.follow("Autumn Cup")
    assert [(row[1].splitlines()[0], number(row[-1])) for row in reader.rows("Standings")] == [
        (row["Player"], round(row["Score"], 2)) for row in read_report(club, "League")
    ]
    assert reader.rows("Awards")[0][:2] == ["Champion", "Ann Able"]
    assert reader.rows("Round 1, board 1")[0] == ["Austria", "Ann Able", "12", f"{100 * 144 / 282:.2f}"]
    reader.follow("Round 1, board 1")
    assert reader.title == "Cup R1 B1"


def test_back_and_forward_find_each_page_as_it_was_left(reader):
    page = reader.page
    reader.choose("Find a player", "ann")
    page.get_by_role("link", name="Game 4", exact=True).last.scroll_into_view_if_needed()
    scrolled = page.evaluate("scrollY")
    page.get_by_role("link", name="Game 4", exact=True).last.click()
    reader.wait()
    assert (reader.title, page.evaluate("scrollY"), page.evaluate("document.activeElement.tagName")) == (
        "Game 4",
        0,
        "H1",
    )
    page.go_back()
    reader.wait()
    assert (reader.title, page.evaluate("scrollY")) == ("Ann Able", scrolled) and scrolled > 1000
    page.go_back()
    reader.wait()
    assert page.get_by_role("searchbox").input_value() == "ann"
    page.go_forward()
    reader.wait()
    assert page.title() == "Ann Able · Invented Diplomacy Club"


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_certificate_prints_on_one_page(reader, tmp_path, paper):
    def printed_pages():
        return len(re.findall(rb"/Type\s*/Page\b", reader.page.pdf(format=paper)))

    for name in (
        "Autumn Cup: Champion",
        "Autumn Cup: Best Austria",
        "Over 1000 Club",
        "Victory tour",
        "ANTARES Master Diplomat",
    ):
        reader.open("player/ann-able")
        reader.follow(name)
        assert "Ann Able" in reader.text and printed_pages() == 1
    long = "Wolfeschlegelsteinhausen " * 4
    games = [game(f"{long}{at}", POWERS[at], [*SEVEN[1 : at + 1], long, *SEVEN[at + 1 :]]) for at in range(7)]
    reader.open("", site_of(tmp_path / "site.html", games, settings={"List name": long}))
    reader.choose("Find a player", "wolfe")
    reader.follow("Victory tour")
    assert all(power in reader.text for power in POWERS) and printed_pages() == 1


def test_links_survive_a_later_issue_with_new_spellings_and_namesakes(reader, tmp_path):
    first = [game("One", "A", ["Jose Nunez", "Bob Baker", "Pat Quill", *SEVEN[3:]], Finished="2020-01-01")]
    private = [{"Player": "Pat Quill", "Private": "yes"}]
    reader.open("", site_of(tmp_path / "one.html", first, players=private))
    links = [
        reader.page.get_by_role("link", name=name).first.get_attribute("href")
        for name in ("Jose Nunez", "Bob Baker", "P. Q.")
    ]
    earlier = game("Zero", "A", ["Peg Quinn", "Pat Quill", *SEVEN[2:]], Finished="2019-01-01")
    players = [
        *private,
        {"Player": "Peg Quinn", "Private": "yes"},
        {"Player": "José Núñez", "Also known as": "Jose Nunez"},
        {"Player": "Robert Baker", "Also known as": "Bob Baker"},
    ]
    later = site_of(tmp_path / "two.html", [earlier, *first], players=players)
    for link, name in zip(links, ("José Núñez", "Robert Baker", "P. Q. (2)"), strict=True):
        reader.open(link[1:], later)
        assert reader.title == name


def test_names_stay_text(reader, tmp_path):
    names = ["</script><b>x", "<img src=x>", "a&amp;b", "$title #1?", "王小明", "__proto__", "W" * 90]
    games = [game("<!--<script>", "A", names, Event="<i>Cup")]
    settings = {"List name": "</title><b>$list", "League scoring": "draw size"}
    reader.open("", site_of(tmp_path / "site.html", games, settings=settings))
    for name in [*names, "<!--<script>"]:
        reader.open()
        assert reader.page.evaluate("document.documentElement.scrollWidth") == 390
        reader.follow(name)
        assert reader.title == name and not reader.page.locator("main img, main i").count()
        assert reader.page.evaluate("document.documentElement.scrollWidth") == 390
    reader.follow("<i>Cup")
    assert reader.page.title() == "<i>Cup · </title><b>$list"


def test_every_link_leads_to_a_page_whatever_the_games(reader, tmp_path):
    seats = [("Duel", "Duel", "North", "Ann Able", "win"), ("Duel", "Duel", "South", "Ida Innes", "loss")]
    seats += [("Plain", "", "", name, "draw" if at < 2 else "loss") for at, name in enumerate(SEVEN)]
    seats += [
        (
            "Subs",
            "",
            power,
            "Old Hand > Gus Grant" if power == "Turkey" else name,
            "win" if power == "Turkey" else "loss",
        )
        for power, name in zip(POWERS, SEVEN, strict=True)
    ]
    players = [{"Player": "Cat Clark", "Active": "no"}, {"Player": "Founder", "Opening rating": 1100}]
    settings = {"Variants": "rated", "List inactive players": "no"}
    games = [["Game", "Variant", "Power", "Player", "Result"], *seats]
    for path in (
        site_of(tmp_path / "none.html", []),
        site_of(tmp_path / "odd.html", games, players=players, settings=settings),
    ):
        reader.open("", path)
        texts, waiting = {}, {"#"}
        while waiting:
            address = waiting.pop()
            reader.page.evaluate("address => location.hash = address", address)
            reader.wait()
            texts[address] = reader.text
            assert not re.search("Not found|undefined|NaN|null|false|[\ue000-\ue021]", texts[address]), address
            links = reader.page.locator("a").evaluate_all("links => links.map((link) => link.getAttribute('href'))")
            waiting |= {link for link in links if not link.startswith("#versus/") or "ann-able" in link} - texts.keys()
    assert (
        "Cat Clark" not in texts["#"]
        and "Cat Clark" in texts["#game/subs"]
        and "inactive" in texts["#player/cat-clark"]
    )
    assert "Played by Old Hand, then Gus Grant" in texts["#game/subs"] and "Played part" in texts["#player/old-hand"]
    assert "Other maps" in texts["#player/ann-able"] and "Not recorded" in texts["#player/ann-able"]


def test_a_preview_that_runs_no_script_shows_the_top_of_the_list(chromium, club):
    with chromium.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(club.with_name("club site Autumn 2023.html").as_uri())
        assert page.locator("td bdi").all_inner_texts() == [row["Player"] for row in read_report(club, "Ratings")]
        assert page.get_by_text("open this file in a web browser").is_visible()


def test_an_old_name_finds_a_player_unless_he_is_private(reader, tmp_path):
    players = [
        {"Player": "Ann Able", "Also known as": "Zoë O'Old"},
        {"Player": "Bob Baker", "Also known as": "Rob Roy", "Private": "yes"},
    ]
    reader.open(site=site_of(tmp_path / "site.html", [game("G1", "A")], players=players))
    reader.page.get_by_role("searchbox").fill("rob roy")
    assert "Nobody has such a name." in reader.text
    reader.choose("Find a player", "zoe o'old")
    assert reader.title == "Ann Able"


def test_on_a_phone_his_games_come_before_his_record_and_links_can_be_tapped(reader):
    reader.open("player/ann-able")
    games, record = (reader.page.get_by_role("heading", name=name, exact=True) for name in ("Games", "Record by power"))
    assert games.bounding_box()["y"] < record.bounding_box()["y"]
    assert min(link.bounding_box()["height"] for link in reader.page.locator("td > a").all()) >= 44
