"""The commands and their arguments."""

from argparse import ArgumentParser, ArgumentTypeError, HelpFormatter, RawDescriptionHelpFormatter
from functools import partial
from pathlib import Path
from textwrap import fill

from dipxl import __version__

_FILE = "a workbook, a CSV or another program's file of games"
#: Help is wrapped to this many characters.
_WIDTH = 78


def _setting(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"{text} is not NAME=VALUE")
    return name, value


def _add_set(parser: ArgumentParser) -> None:
    help_text = "override a setting for this run; may be repeated"
    parser.add_argument("--set", action="append", default=[], type=_setting, metavar="NAME=VALUE", help=help_text)


def _add_list(parser: ArgumentParser) -> None:
    parser.add_argument("--list", metavar="NAME", help="a further list from the Lists sheet, in place of the main one")


def _add_output(parser: ArgumentParser, help_text: str, required: bool = False) -> None:
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", required=required, help=help_text)


def make_parser() -> ArgumentParser:
    """The parser of all the commands."""
    parser = ArgumentParser(
        prog="dipxl",
        description="Keeps a Diplomacy rating list in an Excel workbook.",
        epilog="Exit status: 0 done; 1 errors in the data; 2 a wrong call, or a file that cannot be read or written.",
        formatter_class=partial(HelpFormatter, width=_WIDTH),
    )
    parser.add_argument("--version", action="version", version=f"dipxl {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str, example: str, *files: tuple[str, str]) -> ArgumentParser:
        sub = commands.add_parser(
            name,
            help=purpose,
            description=fill(f"{purpose[0].upper()}{purpose[1:]}.", _WIDTH),
            epilog=f"example:\n  dipxl {name} {example}",
            formatter_class=partial(RawDescriptionHelpFormatter, width=_WIDTH),
        )
        for argument, help_text in files:
            sub.add_argument(argument, type=Path, metavar=argument.upper(), help=help_text)
        return sub

    new = command("new", "start a workbook; never overwrites", "league.xlsx", ("book", "the .xlsx to make"))
    contents = new.add_mutually_exclusive_group()
    contents.add_argument("--empty", action="store_true", help="with no games, in place of the sample games")
    contents.add_argument("--from", dest="source", type=Path, metavar="FILE", help=f"with the games of {_FILE}")
    purposes = ("club", "tournament", "community")
    new.add_argument("--for", dest="purpose", choices=purposes, help="show only what that keeper needs")

    book = ("book", "an .xlsx or .xlsm")
    add = command("add", "put one of dipxl's sheets into a workbook", 'league.xlsx "Player Card"', book)
    add.add_argument("sheets", nargs="+", metavar="SHEET", help="such as Start, Calculator or Players")
    _add_output(add, "leave BOOK alone, and save the result here")

    adding = command("import", "add the games of other files", "league.xlsx cup.json", book)
    adding.add_argument("files", type=Path, nargs="+", metavar="FILE", help=_FILE)
    adding.add_argument("--end-games", action="store_true", help="type the results of games that are being played")
    help_text = "add a game that an earlier import asked about; may be repeated"
    adding.add_argument("--add", action="append", default=[], metavar="GAME", help=help_text)

    update = command("update", "write the reports into a workbook", "league.xlsx", book)
    _add_output(update, "leave BOOK alone, and save the updated workbook here")

    _add_set(command("check", "print the Checks; writes nothing", "league.xlsx", ("file", _FILE)))

    show = command(
        "show",
        "print any report; writes nothing",
        "league.xlsx Ratings --set Handicap=20%",
        ("file", _FILE),
    )
    show.add_argument("sheet", metavar="SHEET", help='a report, such as Ratings or "Leap Frog"')
    show.add_argument("--format", choices=("table", "csv", "json"), default="table", help="default: table")
    _add_list(show)
    _add_set(show)

    bulletin = command("bulletin", "the printed list, for players", "league.xlsx -o list.html", ("file", _FILE))
    bulletin.add_argument(
        "--format", choices=("text", "html", "xlsx", "site"), help="default: by OUT's ending, else text"
    )
    instead = bulletin.add_mutually_exclusive_group()
    instead.add_argument("--revision", action="store_true", help="only what has changed since the last issue")
    instead.add_argument(
        "--event", metavar="NAME", help="an event's standings, awards and boards, in place of the list"
    )
    bulletin.add_argument("--paper", action="store_true", help="with --event: board calls, result slips and standings")
    bulletin.add_argument("--round", type=int, metavar="N", help="with --paper: the round; default: the latest")
    _add_output(bulletin, "the file to write; text and html are printed without it")
    _add_list(bulletin)
    _add_set(bulletin)

    seat = command("seat", "seat an event's next round", 'league.xlsx "Spring Cup"', book)
    seat.add_argument("event", metavar="EVENT", help="an event on the Events sheet")
    seat.add_argument("--again", action="store_true", help="redraw the latest round, if it has no result")
    seat.add_argument("--mend", action="store_true", help="fit the latest round to the entrants, changing fewest seats")

    forget = command("forget", "take a player's name out of a workbook", 'league.xlsx "Ann Able"', book)
    forget.add_argument("name", metavar="NAME", help="the player, by any of his names")

    copies = (("old", _FILE), ("new", "another copy"))
    _add_set(command("diff", "what differs between two copies", "league.xlsx returned.xlsx", *copies))

    mine = ("mine", "your workbook")
    merge = command("merge", "add co-keepers' work to yours", "league.xlsx returned.xlsx -o merged.xlsx", mine)
    merge.add_argument("theirs", type=Path, nargs="+", metavar="THEIRS", help="a copy that came back")
    _add_output(merge, "the workbook to write; default: MINE, which is backed up")
    for flag, what in (("--same-game", "one game"), ("--two-games", "two games")):
        help_text = f"your row and theirs are {what}, where a merge has asked; may be repeated"
        merge.add_argument(flag, action="append", default=[], metavar="ROW=ROW", help=help_text)

    study = command(
        "study",
        "which handicap and system predict best",
        "league.xlsx -o study.xlsx",
        ("file", _FILE),
    )
    _add_output(study, "the workbook to write", required=True)
    _add_list(study)
    _add_set(study)

    poll = command("poll", "count a poll's ballots", "ballots.csv -o results.xlsx", ("ballots", "one row per vote"))
    _add_output(poll, "an .xlsx or .csv for the results; they are printed without it")

    page = command("page", "build the page that updates a workbook in a browser", "-o dipxl.html")
    _add_output(page, "the file to write", required=True)

    command("doctor", "say what is installed, and try the Update inside Excel", "")

    addin = command("addin", "put the Update button on Excel's ribbon, or take it off", "install")
    addin.add_argument("action", choices=("install", "remove"))
    addin.add_argument("-o", "--output", type=Path, metavar="FILE", help="only write the add-in, to this .xlam")
    return parser
