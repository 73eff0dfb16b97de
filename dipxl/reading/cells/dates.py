"""This module reads dates as keepers type them, in figures or in words, with or without a time of day.

A date is read only if every word and number in it is explained. Of a range of days, the last is taken. Only the whole
column can settle the order of day and month, so the way in is `DateColumn`.

The patterns are kept as text and compiled when first used, since a column of real dates needs none of them.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from datetime import time as Time
from typing import NamedTuple

from dipxl.model.grid import Cell, day_zero, from_serial, time_in_serial
from dipxl.model.names import unaccented
from dipxl.model.words import day, quoted
from dipxl.reading.cells.values import Unreadable, needed_text

# The words in dates, in English, French, German, Italian, Spanish, Dutch and Swedish, without accents.

#: Diplomacy was published in 1959, so two digits from 59 up are a year of the 1900s.
_FIRST_SHORT_YEAR = 59


def _full_year(digits: str) -> int:
    """Return the year that some digits stand for. Only one or two digits are short for a year: 0007 is a slip."""
    year = int(digits)
    return year if len(digits) > 2 else year + (1900 if year >= _FIRST_SHORT_YEAR else 2000)


def _numbered(lines: str, first: int) -> dict[str, int]:
    """Return the number of each word's line, counting from `first`."""
    return {word: number for number, line in enumerate(lines.strip().splitlines(), first) for word in line.split()}


_MONTH_OF = _numbered(
    """
    january jan janvier janv januar janner gennaio gen enero ene januari
    february feb febr fevrier fevr fev februar febbraio febrero februari
    march mar mars marz maerz mrz marzo maart mrt
    april apr avril avr aprile abril abr
    may mai maggio mag mayo mei maj
    june jun juin juni giugno giu junio
    july jul juillet juil juli luglio lug julio
    august aug aout agosto ago augustus augusti
    september sep sept septembre settembre set sett septiembre setiembre
    october oct octobre oktober okt ottobre ott octubre
    november nov novembre noviembre
    december dec decembre dezember dez dicembre dic diciembre
    """,
    1,
)
#: Monday is 0.
_WEEKDAY_OF = _numbered(
    """
    monday mon lundi lun montag mo lunedi lunes maandag ma mandag man
    tuesday tue tues mardi mar dienstag di martedi martes dinsdag tisdag tis
    wednesday wed weds mercredi mer mittwoch mi mercoledi miercoles mie woensdag wo onsdag ons
    thursday thu thur thurs jeudi jeu donnerstag do giovedi gio jueves jue donderdag torsdag tors
    friday fri vendredi ven freitag fr venerdi viernes vie vrijdag vr fredag fre
    saturday sat samedi sam samstag sonnabend sa sabato sab sabado zaterdag za lordag lor
    sunday sun dimanche dim sonntag so domenica dom domingo zondag zo sondag son
    """,
    0,
)
#: The month in which each season begins. As in the game, winter follows the autumn of its year.
_SEASON_OF = {
    word: 3 * number
    for word, number in _numbered(
        """
        spring printemps fruhling fruhjahr primavera lente voorjaar var varen
        summer ete sommer estate verano zomer sommar sommaren
        autumn fall automne herbst autunno otono herfst najaar host hosten
        winter hiver inverno invierno vinter vintern
        """,
        1,
    ).items()
}
#: Words that add nothing to a date.
_SMALL_WORDS = frozenset(
    {"the", "of", "on", "in", "from", "weekend", "ad", "le", "du", "en", "am", "im", "den", "vom", "il", "dal"}
    | {"el", "de", "del", "op", "van", "fran"}
)
#: Words that stand between the first day and the last.
_RANGE_WORDS = frozenset(
    {"to", "until", "till", "through", "thru", "and", "&", "+", "au", "et", "bis", "und", "al", "a", "e", "y"}
    | {"tot", "t/m", "och"}
)


# The time of day: typed beside a date, or in a Unix time.

_AM_OR_PM = r"[ap]\.?m\b\.?"
_ZONE = (
    r"(?:z|utc|msk|mes?z|(?!oct|okt|ott|sep?t|mrt|sat|aout|not|last|next)[a-z]{1,3}t"
    r"|(?:eastern|central|mountain|pacific|local)(?:\ time)?)\b"
)
_CLOCK = rf"""(?x)
    (?:(?<=[0-9])t|\b(?:at|a|um|om|alle(?:\ ore)?|ore|a\ las?|kl\.?)\ |@\ ?|(?<![0-9:]))
    (?:[0-9]{{1,2}}:[0-9]{{2}}(?:\ ?{_AM_OR_PM})?\ ?(?:-|to)\ ?(?=[0-9]{{1,2}}:[0-9]{{2}}(?:\ ?{_AM_OR_PM})?$)(?!0))?
    (?P<hour>[0-9]{{1,2}})
    (?: :(?P<minute>[0-9]{{2}})(?::(?P<second>[0-9]{{2}})(?:[.,][0-9]+)?)?
      | \ ?[hu](?P<french>[0-9]{{2}})?\b
      | (?:\.(?P<dotted>[0-9]{{2}}))?(?=\ ?(?:{_AM_OR_PM}|uhr|uur))
    )
    (?:\ ?(?P<half>{_AM_OR_PM})|\ ?(?:uhr|uur|hrs|h)\b)?
    (?:\ ?{_ZONE})?(?:\ ?[-+][01][0-9](?::?[0-9]{{2}})?(?![0-9:/.-])|(?<=[ct])[-+][0-9]\b)?
    (?:\ ?{_ZONE}|\ \([a-z\ ]{{2,40}}\)|\ [a-z]+/[a-z_]+$)?"""
_DOTTED_TIME = r"(?<=[0-9]{4}),? (?:kl\.? |ore |om |um |at )?([0-9]{1,2})\.([0-9]{2})$"
_FOUR_DIGIT_TIME = r"(?<=[0-9]{2}) (?!19[5-9]|20[0-9]{2}$|2100)([01][0-9]|2[0-3])([0-5][0-9])(?: ?h(?:rs)?)?$"
_NOON = r"(?:at )?\b(?:12 ?)?(?:noon|midday)\b"
#: From 1989, when games were first run by computer. Anything less is more likely a date with a digit too many.
_UNIX_SECONDS = range(600_000_000, 4_133_980_800)


def without_time(typed: str) -> tuple[str, Time | None]:
    """Return some lower-case text without its times of day, and the last of those times.

    A time zone is passed over. A time such as 25:61 raises ValueError.
    """
    typed = re.sub(_NOON, "12:00", typed)
    typed = re.sub(_FOUR_DIGIT_TIME, r" \1:\2", typed)
    typed = re.sub(_DOTTED_TIME, r" \1:\2", typed)
    clock = None
    for found in re.finditer(_CLOCK, typed):
        hour, minute = int(found["hour"]), int(found["minute"] or found["french"] or found["dotted"] or 0)
        if found["half"] and hour <= 12:
            hour = hour % 12 + (12 if found["half"][0] == "p" else 0)
        clock = Time(23, 59, 59) if (hour, minute) == (24, 0) else Time(hour, minute, int(found["second"] or 0))
    return (" ".join(re.sub(_CLOCK, " ", typed).split()).strip(" ,-") if clock is not None else typed), clock


def from_unix(number: float) -> datetime | None:
    """Return the moment, in UTC, of a count of seconds or milliseconds since 1970, or None if it is neither."""
    seconds = next((each for each in (int(number), int(number) // 1000) if each in _UNIX_SECONDS), None)
    return datetime(1970, 1, 1) + timedelta(seconds=seconds) if seconds else None


# Dates that name their month or season: `15 March 1972`, `3-5 mai 2019`, `Spring 1980`. The text is reduced to a
# shape, with N for a number, Y for a year, M for a month and S for a season, and is read only if that shape is known.

_TOKEN = r"(['’]?)([0-9]+)(?:(?:st|nd|rd|th|er|ste|de|e|:[ae]|o)\b|°)?|t/m|[a-z]+|\S"
#: What each place of a shape holds. With only small numbers, the year is last.
_ORDERS = {
    "NMY": "dmy",
    "MNY": "mdy",
    "YMN": "ymd",
    "YNM": "ydm",
    "NMN": "dmy",
    "MNN": "mdy",
    "MY": "my",
    "YM": "ym",
    "SY": "my",
    "YS": "ym",
}
#: The start of a range may leave out what its end says.
_START_ORDERS = _ORDERS | {"N": "d", "NM": "dm", "MN": "md", "M": "m", "S": "m"}
#: In `30-2 May`, a first day that exceeds the last by more than this is in the month before.
_LEAST_DROP_AT_MONTH_END = 20
#: The most days from the first day of a weekend event to its last.
_LONGEST_WEEKEND = 3


class _NamedDate(NamedTuple):
    """A _NamedDate is what a date with a month's or season's name says."""

    day: date
    is_rough: bool
    #: The weekday that the text gives for that day, with Monday as 0.
    weekday: int | None = None


class _Token(NamedTuple):
    """A _Token is a word, number or mark in a date.

    Its `kind` is a letter of the shape, W for a weekday, - for a dash or slash, ~ for `to`, or a comma.
    """

    kind: str
    value: int = 0
    digits: int = 0


def _tokens(typed: str) -> list[_Token] | None:
    """Return the tokens of a date, or None if it has a word that belongs in no date."""
    tokens = []
    found = list(re.finditer(_TOKEN, typed))
    months = sum(each[0] in _MONTH_OF for each in found)
    for each in found:
        word, digits = each[0], each[2]
        if digits:
            is_year = each[1] or len(digits) > 2 or int(digits) > 31 or int(digits) == 0
            if is_year and (len(digits) not in (2, 4) or not word[-1].isdigit()):
                return None
            tokens.append(_Token("Y", _full_year(digits)) if is_year else _Token("N", int(digits), len(digits)))
        elif word in _MONTH_OF and not (word == "mar" and not tokens and months > 1 and "-" not in typed):
            tokens.append(_Token("M", _MONTH_OF[word]))
        elif word in _SEASON_OF:
            tokens.append(_Token("S", _SEASON_OF[word]))
        elif word in _WEEKDAY_OF:
            tokens.append(_Token("W", _WEEKDAY_OF[word]))
        elif word in ("-", "/", ",") or word in _RANGE_WORDS:
            tokens.append(_Token("~" if word in _RANGE_WORDS else word.replace("/", "-")))
        elif word not in _SMALL_WORDS and word not in ".();":
            return None
    return tokens


def _fields(tokens: list[_Token], orders: dict[str, str]) -> dict[str, int] | None:
    """Return the day, month and year that the tokens give, under the keys d, m and y; or None for an unknown shape."""
    whole = "".join(token.kind for token in tokens)
    kept = [token for token in tokens if token.kind in "NYMS"]
    shape = "".join(token.kind for token in kept)
    if shape not in orders or "~" in whole or whole.count("W") > 1:
        return None
    fields = {field: token.value for field, token in zip(orders[shape], kept, strict=True)}
    if shape in ("NMN", "MNN"):
        # May 18-19 is a weekend with no year, and not a day in 2019.
        if kept[2].digits < 2 or whole.endswith("MN-N"):
            return None
        fields["y"] = _full_year(str(fields["y"]))
    return fields


def _date_of(fields: dict[str, int]) -> date:
    return date(fields["y"], fields["m"], fields.get("d", 1))


def _last_of_named_range(tokens: list[_Token]) -> dict[str, int] | None:
    """Return the day, month and year at the end of a range, or None if the tokens are no range."""
    cuts = [at for at, token in enumerate(tokens) if token.kind in "-~,"]
    for cut in reversed(cuts):
        before, after = tokens[:cut], tokens[cut + 1 :]
        if not before or (tokens[cut].kind == "," and before[-1].kind != "N"):
            continue
        # In 3, 4 and 5 May, only the last two days matter.
        while len(before) > 2 and before[-1].kind == before[-3].kind == "N" and before[-3].value < before[-1].value:
            before = [*before[:-3], before[-1]]
        start = _fields(before, _START_ORDERS)
        month = [token for token in before if token.kind == "M"]
        end = _fields(after, _ORDERS)
        if not end and start and start.keys() == {"m", "d"} and before[-1].kind == "N":
            end = _fields(month + after, _ORDERS)
        if start and end and ("d" in start) == ("d" in end):
            with suppress(ValueError):
                first, last = _date_of(end | start), _date_of(end)
                is_over_new_year = "y" not in start and "m" in start and start["m"] > end["m"]
                is_over_month_end = start.keys() == {"d"} and start["d"] - end["d"] > _LEAST_DROP_AT_MONTH_END
                if first < last or is_over_new_year or is_over_month_end:
                    return end
    return None


def _read_named_date(typed: str) -> _NamedDate | None:
    """Read a date that names its month or season. The text is in lower case, with no accents and no time of day."""
    if winter := re.fullmatch(r"([a-z]+) ([0-9]{4}) ?[-/] ?([0-9]{2}|[0-9]{4})", typed):
        year = int(winter[2])
        if _SEASON_OF.get(winter[1]) == 12 and year and str(year + 1).endswith(winter[3]):
            return _NamedDate(date(year, 12, 1), True)
    # Jun 11/16 is a day of 2016, but Jun 11/12 is a weekend with no year.
    if (slashed := re.fullmatch(r"([a-z]+\.? ([0-9]{1,2}))/([0-9]{2})", typed)) and not (
        0 < int(slashed[3]) - int(slashed[2]) <= _LONGEST_WEEKEND
    ):
        typed = f"{slashed[1]} {slashed[3]}"
    tokens = _tokens(typed)
    if not tokens or not any(token.kind in "MS" for token in tokens):
        return None
    fields = _fields(tokens, _ORDERS)
    is_range = not fields
    fields = fields or _last_of_named_range(tokens)
    # Fall '05 is more likely a game year.
    if not fields or (any(token.kind == "S" for token in tokens) and re.search(r"(?<![0-9])[0-3][0-9]$", typed)):
        return None
    weekday = next((token.value for token in tokens if token.kind == "W" and not is_range and "d" in fields), None)
    with suppress(ValueError):
        return _NamedDate(_date_of(fields), "d" not in fields, weekday)
    return None


# Dates in figures, and the reader of a whole column.

#: Diplomacy dates from the 1950s. Years outside this range are slips.
YEARS = range(1950, 2101)

_LONGEST_DATE = 100
_THREE_PARTS = r"([0-9]{1,4}) ?([-/. ]) ?([0-9]{1,2}) ?[-/. ] ?([0-9]{1,4})\.?"
_WITH_TIME = rf"(?:[^\W\d]+\.?,? )?{_THREE_PARTS}(?:[ T,]+[0-9]{{1,2}}[:h].*)?"
_TO = r" ?(?:-|/|to|until|till|and|&|au|bis|al|tot|t/m) ?"
_FIGURES_RANGE = rf"([0-9]+([-/.])[0-9]+\2[0-9]+){_TO}([0-9]+\2[0-9]+\2[0-9]+)"
_DAYS_RANGE = r"([0-9]{1,2})(?:[/.]([0-9]{1,2}))?\.? ?[-&] ?([0-9]{1,2})([/.])([0-9]{1,2})\4([0-9]{2,4})"
_ISO_RANGE = r"([0-9]{4})-([0-9]{2})-([0-9]{2})(?:/|\.\.| to | - )(?:([0-9]{2})-)?([0-9]{2})"
_YEARS_RANGE = rf"([0-9]{{4}}){_TO}([0-9]{{4}})"
_YEAR_FIRST = r"([0-9]{4})(?:[-/.]([0-9]{1,2}))?"
_MONTH_FIRST = r"([0-9]{1,2})[-/.]([0-9]{4}|[6-9][0-9])"
_RUN_TOGETHER = r"((?:19|20|21)[0-9]{2})([0-9]{2})([0-9]{2})(?:t?([0-9]{2})([0-9]{2})([0-9]{2})?z?)?"
_MONTH_AND_YEAR = r"([a-z]{3,10})\.?-([0-9]{2})"
_SERIAL = r"[0-9]{5}(?:\.[0-9]+)?"
_UNIX = r"[0-9]{9,13}(?:\.[0-9]+)?"
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


class When(NamedTuple):
    """A When is what one date cell says: its day, and how sure that is."""

    day: date
    #: The other reading, where day and month could be either way round.
    otherwise: date | None = None
    #: Only a year, a season or a month was given; `day` is the first of it.
    is_rough: bool = False
    time: Time | None = None
    #: A message, if this is unlikely to be the day on which a game ended.
    warning: str = ""


def _valid(year: str, month: str, day: str = "1") -> date | None:
    """Return the date, or None if there is no such day."""
    try:
        return date(_full_year(year), int(month), int(day))
    except ValueError:
        return None


def _both_ways(parts: re.Match[str]) -> tuple[date | None, date | None]:
    """Return the date as read with the day first, and as read with the month first. An impossible one is None."""
    first, middle, last = parts.group(1, 3, 4)
    if len(first) > 2 or int(first) > 31:
        return (_valid(first, middle, last),) * 2
    return _valid(last, middle, first), _valid(last, first, middle)


class DateColumn:
    """A DateColumn reads the dates of one column, taking the order of day and month from all of its cells."""

    def __init__(self, cells: Iterable[Cell] = (), date1904: bool = False) -> None:
        self._date1904 = date1904
        # A day's grace, since it is already tomorrow somewhere.
        self._latest = date.today() + timedelta(days=1)
        distinct = set(cells)
        typed = {needed_text(cell) for cell in distinct if isinstance(cell, str)}
        readings = [_both_ways(parts) for each in typed if (parts := re.fullmatch(_WITH_TIME, each))]
        self._some_day_first = any(day_first and not month_first for day_first, month_first in readings)
        self._some_month_first = any(month_first and not day_first for day_first, month_first in readings)
        #: True if Excel seems to have taken each date that it could the wrong way round, and left the rest as text.
        self.is_half_converted = (
            self._some_day_first != self._some_month_first
            and not any(day_first and month_first for day_first, month_first in readings)
            and max((cell.day for cell in distinct if isinstance(cell, date)), default=31) <= 12
        )

    def read(self, cell: Cell) -> When | None:
        """Return what a cell says, or None for a blank. A cell that is no date is Unreadable."""
        if isinstance(cell, date):
            typed, when = "", self._from_date(cell)
        elif (typed := needed_text(cell).removesuffix(".0").lstrip("'").replace("–", "-")) in ("", "-"):
            return None
        else:
            when = self._from_text(typed)
        if when is None or when.day.year not in YEARS:
            raise Unreadable(
                f"{quoted(typed or str(cell))} is not a date between {YEARS[0]} and {YEARS[-1]}. "
                "Type it as 15 Mar 1972, or leave the cell blank."
            )
        if when.day > self._latest and min(when.day, when.otherwise or when.day) > self._latest:
            # Today's date is left out, so that Checks reads the same from one day to the next.
            return when._replace(warning=f"{day(when.day)} is in the future. Type the date on which the game ended.")
        return when

    def _from_date(self, cell: date) -> When | None:
        clock = None
        if isinstance(cell, datetime):
            clock = cell.time() if cell.time() != Time.min else None
            cell = cell.date()
        # A bare year typed into a cell formatted for dates shows as a day early in the 1900s.
        if cell.year < YEARS[0] and (number := (cell - day_zero(self._date1904)).days) in YEARS:
            return When(date(number, 1, 1), is_rough=True)
        if self.is_half_converted and cell.day != cell.month and cell.day <= 12:
            warning = (
                f"This is {day(cell)}, but may have been typed as {day(date(cell.year, cell.day, cell.month))}. "
                "Every date here with a day over 12 is text and no other is, so Excel seems to have swapped days and "
                "months. Retype the dates with the month's name, as 15 Mar 1972."
            )
            return When(cell, time=clock, warning=warning)
        return When(cell, None, False, clock)

    def _from_text(self, typed: str) -> When | None:
        if parts := re.fullmatch(_THREE_PARTS, typed):
            return self._settled(*_both_ways(parts), is_dotted=parts[2] == ".")
        if len(typed) > _LONGEST_DATE:
            return None
        typed = unaccented(typed.replace("—", "-").replace("‑", "-"))
        if re.fullmatch(_SERIAL, typed):
            found = from_serial(float(typed) // 1, self._date1904)
            return When(found, time=time_in_serial(float(typed))) if found else None
        if re.fullmatch(_UNIX, typed) and (moment := from_unix(float(typed))):
            return When(moment.date(), time=moment.time())
        with suppress(ValueError):
            typed, clock = without_time(typed)
            when = self._from_figures(typed) or self._from_words(typed)
            if when and clock is not None:
                return None if when.is_rough else when._replace(time=clock)
            return when
        return None

    def _from_figures(self, typed: str) -> When | None:
        if parts := re.fullmatch(_THREE_PARTS, typed):
            return self._settled(*_both_ways(parts), is_dotted=parts[2] == ".")
        if parts := re.fullmatch(_RUN_TOGETHER, typed):
            found = _valid(*parts.group(1, 2, 3))
            clock = Time(int(parts[4]), int(parts[5]), int(parts[6] or 0)) if parts[4] else None
            return When(found, time=clock) if found else None
        if parts := re.fullmatch(_YEAR_FIRST, typed):
            found = _valid(parts[1], parts[2] or "1")
        elif parts := re.fullmatch(_MONTH_FIRST, typed):
            found = _valid(parts[2], parts[1])
        elif (parts := re.fullmatch(_YEARS_RANGE, typed)) and YEARS[0] <= int(parts[1]) < int(parts[2]):
            found = _valid(parts[2], "1")
        else:
            return self._last_of_range(typed)
        return When(found, is_rough=True) if found else None

    def _last_of_range(self, typed: str) -> When | None:
        if parts := re.fullmatch(_ISO_RANGE, typed):
            typed = f"{parts[1]}-{parts[2]}-{parts[3]} to {parts[1]}-{parts[4] or parts[2]}-{parts[5]}"
        if parts := re.fullmatch(_DAYS_RANGE, typed):
            first, middle, last, mark, month, year = parts.groups()
            # In 3-5/5/2019 the day must be first.
            start, end = _valid(year, middle or month, first), _valid(year, month, last)
            if not middle:
                return When(end) if start and end and start < end else None
            typed = f"{first}{mark}{middle}{mark}{year} - {last}{mark}{month}{mark}{year}"
        if not (parts := re.fullmatch(_FIGURES_RANGE, typed)):
            return None
        opening, closing = re.fullmatch(_THREE_PARTS, parts[1]), re.fullmatch(_THREE_PARTS, parts[3])
        if not opening or not closing:
            return None
        ways = zip(_both_ways(opening), _both_ways(closing), strict=True)
        day_first, month_first = (end if start and end and start <= end else None for start, end in ways)
        return self._settled(day_first, month_first, is_dotted=parts[2] == ".")

    def _from_words(self, typed: str) -> When | None:
        first, _, rest = typed.partition(" ")
        weekday = _WEEKDAY_OF.get(first.rstrip(".,"))
        # Excel shows a month of a year as Mar-19.
        named = _read_named_date(
            re.sub(_MONTH_AND_YEAR, r"\1 '\2", typed) if re.fullmatch(_MONTH_AND_YEAR, typed) else typed
        )
        if named:
            when, weekday = When(named.day, is_rough=named.is_rough), named.weekday
        elif weekday is not None and (figures := self._from_figures(rest)) and not figures.is_rough:
            fitting = [each for each in (figures.day, figures.otherwise) if each and each.weekday() == weekday]
            when = When(fitting[0]) if len(fitting) == 1 else figures
        else:
            return None
        if weekday not in (None, when.day.weekday()):
            warning = f"{day(when.day)} was a {_WEEKDAYS[when.day.weekday()]}. Mend the date or the day of the week."
            return when._replace(warning=warning)
        return when

    def _settled(self, day_first: date | None, month_first: date | None, is_dotted: bool) -> When | None:
        """Choose between the two readings of a date by the rest of the column, or keep both if it cannot tell."""
        if not day_first or not month_first or day_first == month_first:
            only = day_first or month_first
            return When(only) if only else None
        if self._some_day_first != self._some_month_first:
            return When(day_first if self._some_day_first else month_first)
        # Those who write 5.3.1972 put the day first.
        return When(day_first, None if is_dotted and not self._some_month_first else month_first)
