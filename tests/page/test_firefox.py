"""Open, download and recover, in Firefox, from file:// with the browser offline."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from tests.parts import parts
from tests.support import random_games, run, write_workbook


@pytest.fixture
def firefox(tmp_path):
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not program or not driver:
        pytest.skip("Firefox and geckodriver are not both installed")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    options.add_argument("--offline")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(tmp_path / "downloads"))
    (tmp_path / "downloads").mkdir()
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


def test_firefox_downloads_what_the_command_makes(firefox, built, tmp_path):
    path = write_workbook(tmp_path / "club.xlsx", random_games(5, 30), settings={"Extra sheets": "Compare"})
    got, wait = tmp_path / "downloads" / path.name, WebDriverWait(firefox, 120)
    firefox.get(built.as_uri())
    assert firefox.execute_script("return navigator.onLine") is False
    firefox.find_element("css selector", "input[type=file]").send_keys(str(path))
    wait.until(lambda _: "30 games rated" in firefox.find_element("tag name", "main").text)
    firefox.find_element("xpath", "//button[normalize-space()='Download']").click()
    wait.until(lambda _: list(got.parent.iterdir()) == [got] and got.stat().st_size)
    assert run("update", path).status == 0
    assert parts(got) == parts(path)


def test_firefox_offers_a_recovery_copy_after_its_tab_is_closed(firefox, built, tmp_path):
    path, wait = write_workbook(tmp_path / "club.xlsx", random_games(5, 3)), WebDriverWait(firefox, 120)

    def find(xpath):
        return wait.until(lambda _: firefox.find_element("xpath", xpath))

    spare = firefox.current_window_handle
    firefox.switch_to.new_window("tab")
    firefox.get(built.as_uri())
    find("//input[@type='file']").send_keys(str(path))
    find("//a[@href='#settings']").click()
    # The driver sends one call's keys with no pause in which the page could enable Set.
    for keys in ("Our club", webdriver.Keys.ENTER):
        find("//form[label='List name']/input").send_keys(keys)
    wait.until(lambda _: firefox.find_element("xpath", "//button[.='Undo']").is_enabled())
    find("//button[.='Keep a copy']").click()
    find("//a[@href='#saving']").click()
    find("//p[.='The recovery copy is up to date.']")
    firefox.close()
    firefox.switch_to.window(spare)
    firefox.get(built.as_uri())
    find("//button[.='Carry on']").click()
    assert find("//h1[.='Our club']").is_displayed()
