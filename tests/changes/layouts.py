"""Games in the row-a-player layout, for the tests of diff and merge."""

from tests.support import POWERS


def by_player(games):
    """Rows of Games whose Result names powers in full, and whose seats are plain names or chains."""
    rows = []
    for game in games:
        sharers = [power for power in POWERS if power in (game["Result"] or "")]
        more = {key: value for key, value in game.items() if key.split()[0] not in (*POWERS, "Result")}
        for power in POWERS:
            *earlier, last = game[power].split(" > ")
            share = "win" if len(sharers) == 1 else "draw"
            result = share if power in sharers else "loss" if sharers else None
            rows += [{**more, "Power": power, "Player": name, "Result": "resigned"} for name in earlier]
            rows.append({**more, "Power": power, "Player": last, "Result": result})
            if f"{power} centres" in game:
                rows[-1]["Centres"] = game[f"{power} centres"]
    return rows
