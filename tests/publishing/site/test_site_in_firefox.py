"""A packed site in Firefox, from file:// with the browser offline."""

from selenium.webdriver.support.wait import WebDriverWait

from dipxl.publishing.site import html_file
from tests.page.test_firefox import firefox
from tests.publishing.site.reader import site_of
from tests.support import game

__all__ = ["firefox"]


def test_from_the_list_to_a_player_and_by_his_graph_to_a_game(firefox, tmp_path, monkeypatch):
    monkeypatch.setattr(html_file, "MOST_UNPACKED", 0)
    wait = WebDriverWait(firefox, 120)
    firefox.get(site_of(tmp_path / "site.html", [game("1970A", "France")]).as_uri())
    wait.until(lambda _: firefox.find_element("link text", "Ann Able")).click()
    wait.until(lambda _: firefox.find_element("css selector", ".plot circle")).click()
    seat = wait.until(lambda _: firefox.find_element("css selector", ".seat"))
    assert "Lost to Cat Clark, and pays the stake of 50." in seat.text
