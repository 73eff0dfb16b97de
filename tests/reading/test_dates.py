import contextlib
from datetime import date, datetime, time

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from dipxl.reading.cells.dates import DateColumn, When
from dipxl.reading.cells.values import Unreadable
from tests.support import game, problems, report


@pytest.mark.parametrize(
    "cell",
    [
        *(date(1972, 3, 15), 26373, 26373.75, "26373", 19720315, "1972-03-15", "1972/3/15", "1972-03-15T10:00:00Z"),
        *("15/3/1972", "3/15/72", "15.03.1972", "15-3-72", "15 March 1972", "Mar 15, 1972", "15-Mar-72", "15Mar1972"),
        *("March 15th, 1972", "Wednesday, 15 March 1972", "15th of March 1972", "3/15/1972 6:30 PM", " 15\xa0Mar 1972"),
    ],
)
def test_spellings_of_a_day(cell):
    assert DateColumn([cell]).read(cell)[:3] == (date(1972, 3, 15), None, False)


@pytest.mark.parametrize(
    ("cell", "month"),
    [(1972, 1), ("1972", 1), (date(1905, 5, 25), 1), ("March 1972", 3), ("Mar-72", 3), ("1972-03", 3), ("3/1972", 3)],
)
def test_a_year_or_a_month_counts_as_its_first_day(cell, month):
    assert DateColumn().read(cell)[:3] == (date(1972, month, 1), None, True)


def test_a_serial_in_a_1904_workbook():
    assert DateColumn(date1904=True).read(26373 - 1462).day == date(1972, 3, 15)


def dated(*days):
    return [game(f"G{at}", "AEFGIRT"[at], Finished=day) for at, day in enumerate(days)]


def order(games):
    return [row["Game"] for row in report("History", games)[::7]]


def test_the_whole_column_settles_day_and_month():
    assert order(dated("02/01/1972", "01/02/1972", "25/12/1972")) == ["G0", "G1", "G2"]
    assert order(dated("02/01/1972", "01/02/1972", "12/25/1972")) == ["G1", "G0", "G2"]


def test_unsettled_dates_stop_only_where_the_order_depends_on_them():
    [(cell, words)] = problems(dated("02/01/1972", "01/02/1972"))
    assert cell == "Games!J2" and "2 Jan 1972 or 1 Feb 1972" in words
    assert problems(dated("02/01/1972", "01/02/1972"), settings={"Order": "rows"}) == []
    assert order(dated("02/01/1973", "01/02/1972")) == ["G1", "G0"]
    assert "No date in the column settles" in problems(dated("02/01/1973", "01/02/1972"), "warning")[0][1]


@pytest.mark.parametrize(
    "absurd",
    [
        *("31/02/1972", 99_999_999, 1e300, -4, date(9999, 12, 31), "0202-03-04", "soon", "5 March", True),
        *("1/1/0001", "0001-01-01", "00010101", "0007", "3/0072", "1 Jan 0001"),
    ],
)
def test_one_absurd_date_is_one_problem_at_its_cell(absurd):
    games = dated(date(1972, 1, 1), absurd)
    assert [cell for cell, _ in problems(games)] == ["Games!J3"]
    assert [cell for cell, _ in problems(games, "warning", settings={"Order": "rows"})] == ["Games!J3"]
    assert len(report("Ratings", games, settings={"Order": "rows"})) == 7


@given(
    st.text()
    | st.floats()
    | st.integers()
    | st.dates()
    | st.lists(st.sampled_from([*"0123/-.: T", "Mar", "1972", "pm"])).map("".join)
)
def test_any_cell_is_read_or_explained(cell):
    with contextlib.suppress(Unreadable):
        when = DateColumn([cell]).read(cell)
        assert when is None or 1950 <= when.day.year <= 2100


@given(
    st.dates(date(1960, 1, 1), date(2050, 1, 1)),
    st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%y", "%d %b %Y", "%B %d, %Y", "%d-%b-%y", "%Y%m%d"]),
)
def test_a_date_reads_back_as_it_was_written(day, form):
    column = [day.strftime(form), date(1999, 12, 25).strftime(form)]
    assert DateColumn(column).read(column[0])[:3] == (day, None, False)


@pytest.mark.parametrize(
    "typed",
    [
        *("3-5 May 2019", "May 3-5, 2019", "3–5 May 2019", "3rd to 5th May 2019", "4/5 May 2019", "4 & 5 May 2019"),
        *("3, 4 and 5 May 2019", "30 April - 5 May 2019", "April 30 - May 5, 2019", "30 Dec 2018 to 5 May 2019"),
        *("Fri 3 - Sun 5 May 2019", "weekend of 3-5 May 2019", "3-5 May 19", "3-5/5/2019", "3.-5.5.2019"),
        *("2019-05-03/05", "2019-05-03 to 2019-05-05", "30.4.-5.5.2019", "30/4/2019 - 5/5/2019"),
        *("5 mai 2019", "dimanche 5 mai 2019", "du 3 au 5 mai 2019", "5. Mai 2019", "vom 3. bis 5. Mai 2019"),
        *("5 maggio 2019", "dal 3 al 5 maggio 2019", "5 de mayo de 2019", "domingo, 5 de mayo de 2019", "5 mei 2019"),
        *("3 t/m 5 mei 2019", "den 5 maj 2019", "söndag 5:e maj 2019", "Sun 05/05/2019", "2019 May 5", "May 5 '19"),
    ],
)
def test_ranges_are_their_last_day_in_any_language(typed):
    assert DateColumn([typed]).read(typed) == When(date(2019, 5, 5))


@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("French", "janvier février mars avril mai juin juillet août septembre octobre novembre décembre"),
        ("German", "Januar Februar März April Mai Juni Juli August September Oktober November Dezember"),
        ("Italian", "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre"),
        ("Spanish", "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"),
        ("Dutch", "januari februari maart april mei juni juli augustus september oktober november december"),
        ("Swedish", "januari februari mars april maj juni juli augusti september oktober november december"),
    ],
)
def test_every_month(language, names):
    assert [DateColumn().read(f"7 {name} 1985").day.month for name in names.split()] == list(range(1, 13))


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        *(("Spring 1980", (1980, 3)), ("Fall '80", (1980, 9)), ("été 1980", (1980, 6)), ("Winter 1980/81", (1980, 12))),
        *(("May-June 1980", (1980, 6)), ("1979-1980", (1980, 1)), ("Spring/Summer 1980", (1980, 6))),
    ],
)
def test_a_season_counts_as_its_first_day(typed, first):
    assert DateColumn().read(typed) == When(date(*first, 1), is_rough=True)


@pytest.mark.parametrize(
    "cell",
    [
        *(datetime(2020, 7, 1, 18, 30), 44013.7708333, 1593628200, "1593628200", 1593628200000, "202007011830"),
        *("2020-07-01 18:30", "2020-07-01T18:30:00.000Z", "2020-07-01T18:30:00+02:00", "1 July 2020 at 6.30 p.m."),
        *("Wed Jul  1 18:30:00 2020", "Wed Jul 1 18:30:00 PDT 2020", "Wed, 1 Jul 2020 18:30:00 -0700 (PDT)"),
        *("1er juillet 2020 à 18h30", "1.7.2020, 18.30 Uhr", "1 juli 2020 kl. 18.30", "6:30pm, July 1, 2020"),
        *("1 July 2020 10:00-18:30", "2020-06-30 09:00 to 2020-07-01 18:30"),
    ],
)
def test_a_time_of_day(cell):
    assert DateColumn([cell]).read(cell) == When(date(2020, 7, 1), time=time(18, 30))


@pytest.mark.parametrize(
    "typed",
    [
        *("3-5 May", "May 18-19", "May 3/4", "May 19", "5-3 May 2019", "3 5 May 2019", "5 May 2019 or 2020"),
        *(
            "5 May 2019 7",
            "about 5 May 2019",
            "Fall 1909",
            "Fall '09",
            "5 Spring 1980",
            "May 2019 18:00",
            "30 Feb 2019",
        ),
        *("2019-05-05 25:61", "2019-05-05 10:00 or so", "201905055", "5 May 219", "5 May June 2019", "May 5th 2019th"),
    ],
)
def test_no_part_of_a_date_is_guessed(typed):
    with pytest.raises(Unreadable):
        DateColumn([typed]).read(typed)


def test_unlikely_dates_are_read_with_a_warning():
    assert "in the future" in DateColumn().read("5 May 2099").warning
    assert DateColumn().read(date.today()).warning == ""
    assert "was a Sunday" in DateColumn().read("Saturday 5 May 2019").warning


def test_a_column_that_excel_half_converted():
    swapped = [date(2019, 3, 5), "25/5/2019", date(2019, 6, 6)]
    assert [bool(DateColumn(swapped).read(cell).warning) for cell in swapped] == [True, False, False]
    assert not DateColumn([*swapped, date(2019, 6, 20)]).is_half_converted
    assert not DateColumn([*swapped, "1/2/2019"]).is_half_converted
    assert not DateColumn([date(2019, 3, 5), "2019-05-25"]).is_half_converted


@seed(1)
@given(
    st.dates(date(1960, 1, 1), date(2020, 1, 1)),
    st.sampled_from(["%d %b %Y", "%B %d %Y", "%Y-%m-%d", "%d %B %Y %H:%M"]),
    st.sampled_from(["7", "23", "1984", "maybe", "or", "?", "June", "Spring", "x1"]),
    st.integers(0, 4),
)
def test_a_stray_word_or_number_is_never_passed_over(day, form, stray, at):
    words = day.strftime(form).split()
    typed = " ".join([*words[:at], stray, *words[at:]])
    with pytest.raises(Unreadable):
        DateColumn().read(typed)
