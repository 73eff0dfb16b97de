import pytest

from dipxl.model.names import filing_key, game_name, name_key


@pytest.mark.parametrize("typed", ["1968CF", "68CF", "1968 cf", "1968-CF", "#1968CF"])
def test_boardman_spellings_are_one_name(typed):
    assert game_name(typed) == "1968CF"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("63A", "1963A"),
        ("62A", "2062A"),
        ("05b", "2005B"),
        ("10th", "10th"),
        ("21st", "21st"),
        ("2024 Final", "2024 Final"),
        ("1965E1", "1965E1"),
    ],
)
def test_centuries_and_ordinary_names(typed, shown):
    assert game_name(typed) == shown


def test_names_match_whatever_their_case_spacing_or_unicode_form():
    assert name_key("José O. L. Strauß") == name_key("JOSE\u0301  O.L.\xa0STRAUSS") != name_key("Jose O. L. Strauss")


def test_filing():
    expected = [
        *("Ron (Calif.) Brown", "Ron (Canada) Brown", "O. L. DeWitt", "Åsa Éclair", "Van Johnson", "Lee Kendter, Sr."),
        *("John McCallum", "James MacKenzie", "Al McLeod", "Craig Mackey", "Scott Marley", "Smith, John"),
        *("Larry St. Cyr", "Tom Swift Jr.", "Brenton Ver Ploeg", "Conrad von Metzke", "Zoe Zed"),
    ]
    assert sorted(set(expected), key=filing_key) == expected


def test_sort_as_files_a_team():
    assert filing_key("Russ Jones & Ian McCandlish", "Jones") < filing_key("Lee Kendter")
