"""The columns of the input sheets, declared once for the readers, the template and the manual."""

from typing import Literal, NamedTuple

from dipxl.model.games import STATUSES
from dipxl.model.powers import FOREIGN_NAMES, OTHER_NAMES, POWERS, SHORT_NAMES


class Field(NamedTuple):
    """A column that a keeper types in."""

    name: str
    help: str
    #: Other headers that mean the same. Case, spaces and punctuation never matter.
    others: tuple[str, ...] = ()
    holds: Literal["text", "player", "date", "number"] = "text"
    choices: tuple[str, ...] = ()
    width: int = 14
    #: True where a keeper may have a column of his own under this header, so that it must raise no error.
    is_lenient: bool = False
    #: Headers that mean the same only if the column's contents fit.
    guesses: tuple[str, ...] = ()
    #: Phrases that give a header nearly this meaning, with commas between them. A column whose header has all the
    #: words of one is not read, but draws a warning.
    akin: str = ""
    #: True for a header that earlier releases left to the keeper. See `reading/sheets/new_names.py`.
    is_new: bool = False


def new_field(name: str, words: str, holds: Literal["text", "date", "number"] = "text", *choices: str) -> Field:
    """Declares an optional column under a header that a keeper may already use, with `words` as its help."""
    return Field(name, words, (), holds, choices, is_lenient=True, is_new=True)


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split(", "))


CENTRE_WORDS = _words(
    "centres, centers, SC, SCs, supply centres, supply centers, centre count, center count, SC count, "
    "final centres, final centers, dots"
)
CENTRE_HEADERS = tuple(f"{power} centres" for power in POWERS)
SCORE_HEADERS = tuple(f"{power} score" for power in POWERS)
YES_NO = ("yes", "no")
#: The header of the column of Games that has the keeper's reason for correcting a game. No rating reads it.
CORRECTION = "Correction"
_ABOUT_CENTRES = "centre, center, sc, dots"
ABOUT_PREFERENCES = "pref, choice, wish"
ABOUT_KEEPING_APART = "apart, avoid, separate, conflict, not with"
ABOUT_AN_EVENT = "tournament, tourney, competition"

GAME = Field(
    "Game",
    "A Boardman number such as 1968CF, or any name. Each game needs its own.",
    _words("Boardman number, Boardman, Boardman no, BN, Game name, Game ID, Game no, Game number"),
    width=12,
)
FINISHED = Field(
    "Finished",
    "The date the game ended. Optional.",
    _words("Date finished, Finish date, Finished on, End date, Ended, Date ended, Completed, Date, Played"),
    "date",
    width=13,
    guesses=(
        *_words("Finish, End, Game end, Game ended, End time, Process time, When, Day, Dates, Datum, Fecha, Data"),
        *(
            form.format(word)
            for word in _words("play, played, game, match, end, ended, finish, finished, completed, completion")
            for form in _words("{} date, date {}, date of {}, {} day, day {}, day of {}, {} on, {} at, when {}")
        ),
    ),
)
RESULT = Field(
    "Result",
    "The winner, as France or F, or those in the draw, as E/F/T. Blank while the game is being played.",
    _words("Winner, Winners, Winner(s), Outcome, Results, Won by, Sharers"),
    choices=(*POWERS, "DIAS"),
    akin="won, winner, victor, verdict, outcome, result",
    width=24,
)
STATUS = Field(
    "Status",
    "Blank for an ordinary game; what-if to try something; void to take a game out; unrated to count it only "
    "for its Event; unscored to count it only for the ratings; disputed to hold it back.",
    ("Game status",),
    choices=STATUSES,
    width=10,
)
ABOUT_THE_GAME = (
    Field(
        "Last year",
        "The last game year played, such as 1910.",
        _words("Final year, End year, Game year, Last game year"),
        "number",
        width=8,
        akin="last turn, final turn, last season, final season",
    ),
    Field(
        "Event",
        "The tournament or season, for the League sheet.",
        _words("Tournament, League"),
        akin="tourney, competition",
    ),
    Field(
        "Medium",
        "How it was played. Eligibility postal leaves out face-to-face games.",
        choices=("postal", "email", "online", "face-to-face"),
    ),
    Field("GM", "Who ran the game.", _words("Gamesmaster, Game master"), "player", akin="umpire, referee, moderator"),
    Field("Round", "The round of its Event.", _words("Round no, Round number, Rd"), width=8, is_lenient=True),
    Field("Board", "The board in that round.", _words("Board no, Board number, Table"), width=8, is_lenient=True),
    Field("Variant", "The map or variant. Blank for the standard game.", ("Map", "Variant name"), is_lenient=True),
    Field("Press", "What talk was allowed, such as full, public or none.", ("Press type",), is_lenient=True),
)
NOTES = Field("Notes", "Anything you like.", _words("Note, Comment, Comments, Remarks"), width=44)
_SCORE_HELP = "The score, for an Event whose Scoring is typed."

#: The columns of Games with one row per game.
GAME_FIELDS = (
    GAME._replace(others=(*GAME.others, "Name")),
    FINISHED,
    *(
        Field(
            name,
            "The player; First > Second for a replacement; - for nobody; ? if unknown.",
            tuple(f"{word}{end}" for word in (name, *others, *short, *foreign) for end in ("", " player"))[1:],
            "player",
            width=19,
        )
        for name, others, short, foreign in zip(POWERS, OTHER_NAMES, SHORT_NAMES, FOREIGN_NAMES, strict=True)
    ),
    RESULT,
    STATUS,
    *(
        Field(
            header,
            "Supply centres at the end. Optional; for ANTARES, DIAS and league scorings.",
            tuple(
                spelling
                for word in (name, *others, *short)
                for centres in CENTRE_WORDS
                for spelling in (f"{word} {centres}", f"{centres} {word}")
            )[1:],
            "number",
            width=10,
        )
        for header, name, others, short in zip(CENTRE_HEADERS, POWERS, OTHER_NAMES, SHORT_NAMES, strict=True)
    ),
    *ABOUT_THE_GAME,
    *(
        Field(
            header,
            _SCORE_HELP,
            tuple(each for word in (name, *others, *short) for each in (f"{word} score", f"score {word}"))[1:],
            "number",
            width=10,
            is_lenient=True,
        )
        for header, name, others, short in zip(SCORE_HEADERS, POWERS, OTHER_NAMES, SHORT_NAMES, strict=True)
    ),
    NOTES,
)

PLAYER = Field("Player", "The name, as it should be shown.", _words("Name, Player name"), "player", width=24)
FIRST_NAME = Field(
    "First name",
    "Read together with Name or Surname.",
    _words(
        "Given name, Forename, First, First names, Christian name, Player first name, Initial, Initials, "
        "Prénom, Prenom, Vorname, Nome, Nombre, Voornaam, Förnamn"
    ),
    is_lenient=True,
)
SURNAME_WORDS = _words(
    "Surname, Last name, Family name, Last, Player last name, Nom, Nachname, Cognome, Apellido, Apellidos, "
    "Achternaam, Efternamn"
)
PLAYER_ID = Field(
    "Player ID",
    "One id is one person, whatever his name.",
    _words("User ID, WDR ID, WDD ID"),
    is_lenient=True,
)

#: The Result of one player, where Games has a row for each.
OUTCOME = RESULT._replace(
    help="win, draw, loss, survived, eliminated, resigned or dropped; or 1/0, yes/no.", choices=("win", "draw", "loss")
)

#: The columns of Games with one row per player.
SEAT_FIELDS = (
    GAME._replace(others=(*GAME.others, *_words("Match, Partie, Spiel, Partita, Partida"))),
    Field(
        "Power",
        "The power played, on any map.",
        _words("Country, Nation, Great power, Played as, Puissance, Macht, Potenza, Potencia"),
        choices=POWERS,
    ),
    PLAYER._replace(
        others=(
            *_words("Player name, Username, User, Handle, Name"),
            *SURNAME_WORDS,
            *_words("Joueur, Spieler, Giocatore, Jugador, Speler, Spelare"),
        )
    ),
    FIRST_NAME,
    PLAYER_ID,
    Field("HOMONYME", "A number that tells namesakes apart.", is_lenient=True),
    OUTCOME,
    Field(
        "Centres",
        "Supply centres at the end.",
        CENTRE_WORDS[1:],
        "number",
        guesses=_words("Supply center no, Supply centre no, Final SCs, Nb centre"),
        akin=_ABOUT_CENTRES,
    ),
    Field("In", "The game year in which the player came in.", _words("Entered, Year in, Entry year")),
    Field("Out", "The game year in which he left or was eliminated.", _words("Year out, Exit year"), akin="elim"),
    Field("Score", _SCORE_HELP, holds="number", is_lenient=True),
    FINISHED,
    STATUS,
    *ABOUT_THE_GAME,
    NOTES,
)

ALIASES = "Also known as"
PLAYER_FIELDS = (
    PLAYER,
    Field(
        ALIASES,
        "Other spellings of the same person, with ; between them.",
        _words("AKA, Alias, Aliases"),
        width=30,
        akin="alias, nickname, spelling, known as, other name, former name, alternat name, alt name",
    ),
    Field("Sort as", "The surname to file under, for a team or an unusual name.", ("File as",), akin="sort, filing"),
    Field(
        "Opening rating",
        "His rating on the list that you are continuing.",
        ("Starting rating",),
        "number",
        akin="rating, elo, odd",
    ),
    Field(
        "Opening peak",
        "His highest rating on that list.",
        ("Starting peak",),
        "number",
        akin="peak, peak rating, high rating, best rating, max rating, top rating",
    ),
    Field(
        "Opening ladder",
        "His ladder place on that list.",
        ("Starting ladder",),
        "number",
        akin="ladder, rung, leap frog",
    ),
    Field(
        "Started",
        "When he began playing, for ANTARES years.",
        ("Start date", "Joined"),
        "date",
        akin="start, join, since, debut, first game",
    ),
    Field(
        "Active",
        "no hides him if List inactive players is no.",
        choices=YES_NO,
        width=10,
        akin="active, retired, lapsed",
    ),
    Field(
        "Private",
        "yes shows only his initials in bulletins and on the players' site.",
        choices=YES_NO,
        width=10,
        is_lenient=True,
        akin="priva, anon, hide, hidden, confidential, opt out, initials only",
    ),
)

APPLICANT_FIELDS = (
    PLAYER._replace(help="Applicants in the order they applied.", others=(*PLAYER.others, "Applicant")),
    Field(
        "Preferences",
        "Powers in order of choice, as FETRGAI or by name.",
        _words("Preference, Prefs, Preference list"),
        width=24,
        akin=ABOUT_PREFERENCES,
    ),
    Field("Seated", "yes if he already has a place on the board.", choices=YES_NO, width=10, akin="seat, placed"),
    Field(
        "Keep apart",
        "Tags, with ; between them. Two who share a tag are kept off one board.",
        width=24,
        akin=ABOUT_KEEPING_APART,
    ),
)

MAP_FIELDS = (
    Field("Map", "Its name, as typed under Variant on Games.", ("Variant",), width=24, akin="name"),
    Field("Powers", "From 2 to 34 names, with ; or , between them.", width=60, akin="power, countries, nations"),
    Field("Centres", "The supply centres on the board. Optional.", CENTRE_WORDS[1:], "number", akin=_ABOUT_CENTRES),
    Field(
        "To win",
        "The centres that win. Blank: more than half.",
        holds="number",
        akin="win, winning, victory, solo, to win, for win, winning cent, victory cent",
    ),
)

SETTING_FIELDS = (
    Field("Setting", "The setting's name.", _words("Settings, Option, Parameter"), width=24),
    Field("Value", "Blank for the default.", ("Values",), width=36),
)

#: The header of the column of Settings that explains each setting.
HELP_HEADER = "What it does"

RANK_FIELDS = (
    Field("ANTARES rank", "The rank's name, lowest first.", ("Rank",)),
    Field("Points", "The points that it takes.", holds="number"),
    Field("Years", "The years that it takes.", holds="number"),
)

#: Published has a row for each player and each game of each issue. dipxl writes it and reads it back.
PUBLISHED_HEADERS = (
    *("Issue", "No.", "Entry", "Name", "Place", "Rating", "Peak", "Games", "Ladder", "Result"),
    *POWERS,
)
