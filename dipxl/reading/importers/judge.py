"""Reads the summary of a game that an email judge sends. One text may hold several."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dipxl.model.grid import Cell, Grid
from dipxl.model.names import name_key
from dipxl.model.powers import POWERS
from dipxl.model.problems import Refusal
from dipxl.model.words import quoted
from dipxl.reading.games.layouts import layout_of
from dipxl.reading.importers.exports import Export, ExportRow, without_addresses
from dipxl.reading.importers.importer import Confidence, File, Importer

_TITLE = r"(?m)^[> \t]*Summary of game '?([^\s']+)'? through (?:[A-Z]([0-9]{4}))?"
_SEAT = r" *(?:from [A-Za-z]([0-9]{4})[A-Za-z]*|([A-Z][^:]{0,24})):(.*)"
_ENDED = r"(?im)^ *(?:(?:Draw|Concession) declared|Concession|Game (?:won|conceded|completed|ended)): *(.+)"
_RESULT = r"(?m)^ *The game was (?:won by|conceded to|declared a draw\s+(?:between|among))\s([^.]+)"
_COUNT = re.compile(r" {0,3}([0-9]{1,3})(?![0-9])[^\s\\]?")
_LONGEST_LINE = 500
_NOT_POWERS = ("Master", "Observer")


class _Tenure(NamedTuple):
    """One player's time in charge of a power, with the line that names him and the game year in which he came in."""

    line: int
    player: str
    entered: int | None


class JudgeSummaries(Importer):
    """A text with one or more summaries in it, each under its title."""

    def identify(self, file: File) -> Confidence:
        title = re.search(_TITLE, file.prose)
        return Confidence.HEADING if title and not _belongs_to_a_table(file, title) else Confidence.NO

    def extract(self, file: File) -> Export:
        text = file.whole_prose()
        titles = list(re.finditer(_TITLE, text))
        rows: list[ExportRow] = []
        line, counted = 1, 0
        for title, end in zip(titles, [*(each.start() for each in titles[1:]), len(text)], strict=True):
            line, counted = line + text.count("\n", counted, title.start()), title.start()
            rows += _game(file.name, title, text[title.start() : end], line)
        return Export(file.name, "a judge's summary", rows)


def _belongs_to_a_table(file: File, title: re.Match[str]) -> bool:
    """Say whether a summary's title is only a part of a keeper's table: quoted in a cell, or typed over the headers.

    A line that could be headers does not settle it, since a wide draw lists the powers with commas between them.
    """
    if not layout_of(file.first_rows):
        return False
    rows_above = file.first_rows.rows[: file.prose.count("\n", 0, title.start())]
    has_players = bool(_tenures(file.prose[title.start() :].split("\n"), 1).keys() & set(POWERS))
    return bool(layout_of(Grid("Games", rows_above))) or not has_players


def _year(digits: str | int | None) -> int | None:
    """Return a game year, or None for one that Games does not take, as some variants have."""
    return int(digits) if digits and 1900 <= int(digits) < 2100 else None


def _parameter(label: str, text: str) -> str:
    found = re.search(rf"^ *{label}: +(.+)", text, re.MULTILINE)
    return without_addresses(found[1]).rstrip(".") if found else ""


def _press(typed: str) -> str:
    if re.match(r"(?i)none|no ?press", typed):
        return "none"
    return "public" if re.search(r"(?i)no partial|broadcast", typed) else "full" if typed else ""


def _tenures(lines: Sequence[str], first_line: int) -> dict[str, list[_Tenure]]:
    tenures: dict[str, list[_Tenure]] = {}
    power = ""
    for number, line in enumerate(lines[1:], first_line + 1):
        found = re.fullmatch(_SEAT, line) if len(line) < _LONGEST_LINE else None
        if line.lstrip().startswith(("Game ", "Variant:", "Judge:", "Draw ", "The game", "Histor")):
            break
        if found and (found[2] or power):
            power = found[2] or power
            # The address is the last column, and in old summaries it need not hold an @.
            player = without_addresses(re.sub(r"(?<=\S)  +\S+$|(?<!\S)\S+![^\s!]\S*$", "", found[3].strip()))
            is_unknown = bool(re.fullmatch(r"Somebody(?: #[0-9]+)?|Unknown|", player))
            tenures.setdefault(power, []).append(_Tenure(number, "?" if is_unknown else player, _year(found[1])))
    return tenures


def _centres(text: str, powers: Sequence[str]) -> dict[str, tuple[int, int | None]]:
    """Return each power's last count, and the year in which it went out. The table has a block for every ten years."""
    counts: dict[str, list[int]] = {}
    years: list[int] = []
    power = ""
    for line in text.partition("History of Supply Center Counts")[2].splitlines():
        if heading := re.match(r" *Power +([0-9]{4})((?: +'[0-9]{2})*)", line):
            years += range(int(heading[1]), int(heading[1]) + heading[2].count("'") + 1)
            power = ""
            continue
        line = line.strip()
        named = max((each for each in powers if line.startswith(each[:10])), key=len, default="")
        if named:
            power, line = named, line.removeprefix(named).removeprefix(named[:10]).lstrip()
        elif not line[:1].isdigit():
            power = power if line.startswith("\\") else ""
        room, at = len(years) - len(counts.get(power, ())), 0
        while power and room > 0 and (count := _COUNT.match(line, at)):
            counts.setdefault(power, []).append(int(count[1]))
            room, at = room - 1, count.end()
    return {
        power: (held[-1], None) if len(held) == len(years) else (0, _year(years[len(held)]))
        for power, held in counts.items()
    }


def _sharers(name: str, text: str, powers: Sequence[str]) -> list[str]:
    found = re.search(_RESULT, text)
    known = {name_key(power): power for power in powers}
    named = [each for each in re.split(r",|\sand\s", found[1].partition("\n\n")[0]) if each.strip()] if found else []
    for each in named:
        if name_key(each) not in known:
            raise Refusal(f"In {name}, the result names {quoted(without_addresses(each))}, which is not a power.")
    return [known[name_key(each)] for each in named]


def _game(name: str, title: re.Match[str], text: str, first_line: int) -> Iterator[ExportRow]:
    tenures = _tenures(text.split("\n"), first_line)
    powers = [power for power in tenures if power not in _NOT_POWERS]
    if not powers:
        raise Refusal(f"In {name}, the summary at line {first_line:,} lists no players. Paste the whole of it.")
    centres, sharers, ended = _centres(text, powers), _sharers(name, text, powers), re.search(_ENDED, text)
    if not sharers and (to_win := re.match(r"[0-9]{1,3}", _parameter("Winning Centers", text))):
        sharers = [power for power, (count, _) in centres.items() if count >= int(to_win[0])][:1]
    about: dict[str, Cell] = {"Game": without_addresses(title[1]), "Medium": "email"}
    about |= {"Variant": _parameter("Variant", text).partition(",")[0], "Press": _press(_parameter("Press", text))}
    about["Finished"] = without_addresses(ended[1]) if ended else None
    about["GM"] = tenures["Master"][-1].player.strip("?") if "Master" in tenures else None
    about["Last year"] = _year(title[2]) if sharers else None
    if re.search(r"(?m)^ *The game was conceded to", text):
        about["Notes"] = "Conceded."
    for power in powers:
        count, out = centres.get(power, (None, None))
        for tenure, successor in zip(tenures[power], [*tenures[power][1:], None], strict=True):
            values = about | {"Power": power, "Player": tenure.player, "In": tenure.entered}
            if successor:
                values |= {"Result": "resigned", "Out": successor.entered}
            elif sharers:
                loss = "loss" if count is None else "survived" if count else "eliminated"
                values["Result"] = loss if power not in sharers else "win" if len(sharers) == 1 else "draw"
                values |= {"Centres": count, "Out": out}
            yield ExportRow(f"Line {tenure.line} ({about['Game']})", values)
