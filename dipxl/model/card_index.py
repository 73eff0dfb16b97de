"""The index by which Player Card finds a player's games, since scalar formulas cannot sift all of History.

Each player on Ratings has one line of text on Last Update, such as `dfz|000003000012000013`. Before the bar is a letter
for each of his rows on History, which tells his power and his result. After it is the No. of each of his latest games.
The figures themselves stay on History alone.
"""

from string import ascii_lowercase

from dipxl.model.powers import POWERS

#: How many of a player's latest games the card shows.
SHOWN = 50
#: Each No. is padded to this many digits, which is enough for as many games as History has room for.
DIGITS = 6
BAR = "|"
#: The rows of the record by power. The last is for the powers of other maps, and for games that name no powers.
RECORD = (*POWERS, "Other")
RESULTS = ("win", "draw", "loss")
#: The letters of each row of the record, one for each of `RESULTS`.
LETTERS = {power: ascii_lowercase[at * len(RESULTS) :][: len(RESULTS)] for at, power in enumerate(RECORD)}
#: The letter of a reversal, and of the game that it takes back. Neither counts in the record, as on Ratings.
UNCOUNTED = "z"
