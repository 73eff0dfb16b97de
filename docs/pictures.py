"""Renews the pictures from the template, as LibreOffice prints it: python -m docs.pictures"""

import subprocess
import tempfile
from copy import copy
from datetime import timedelta
from pathlib import Path

import openpyxl

ROOT = Path(__file__).parent.parent
PICTURES = ROOT / "docs" / "pictures"
TEMPLATE = ROOT / "workbooks" / "template.xlsx"
#: The row of the headers on Games, and how many of its last games are in the picture of Live.
HEADER_ROW, GAMES_SHOWN = 4, 3


def run(*command):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True).stdout


def printed(book, folder):
    """Returns the PDF of a workbook, which LibreOffice writes in the folder."""
    profile = f"-env:UserInstallation={folder.as_uri()}/profile"
    run("soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", folder, book)
    return folder / f"{book.stem}.pdf"


def with_a_result_typed(folder):
    """Returns a copy of the template in which the last game has just been won, and no Update has been run."""
    book = openpyxl.load_workbook(TEMPLATE)
    games = book["Games"]
    columns = {cell.value: cell.column for cell in games[HEADER_ROW]}
    last = max(cell.row for cell in games["A"] if cell.value)
    above = games.cell(last - 1, columns["Finished"])
    finished = games.cell(last, above.column, above.value + timedelta(weeks=3))
    for look in ("number_format", "font", "alignment"):
        setattr(finished, look, copy(getattr(above, look)))
    games.cell(last, columns["Result"], "France")
    for row in range(HEADER_ROW + 1, last - GAMES_SHOWN + 1):
        games.row_dimensions[row].hidden = True
    book.save(folder / "typed.xlsx")
    return folder / "typed.xlsx"


def picture(pdf, title, dots, width, height):
    """Returns the top left of the page whose first line ends with the title, at so many dots to the inch."""
    pages = run("pdftotext", pdf, "-").split("\f")
    page = next(number for number, text in enumerate(pages, 1) if text.partition("\n")[0].endswith(title))
    path = pdf.with_name(f"{pdf.stem}-{page}.png")
    run("pdftoppm", "-f", page, "-l", page, "-r", dots, "-png", "-singlefile", pdf, path.with_suffix(""))
    run("convert", path, "-trim", "+repage", "-crop", f"{width}x{height}+0+0", "+repage", path)
    return path


def save(name, *paths):
    frame = ["-bordercolor", "white", "-border", 14, "-append", "-bordercolor", "#DDE2E8", "-border", 1]
    run("convert", *paths, *frame, "-strip", "-colors", 128, PICTURES / name)


def main():
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        pdf = printed(with_a_result_typed(folder), folder)
        save("live.png", picture(pdf, "Games", 150, 1500, 300), picture(pdf, "Live", 150, 1500, 333))
        pdf = printed(TEMPLATE, folder)
        ratings, start = picture(pdf, "Ratings", 96, 722, 338), picture(pdf, "Rating List", 96, 782, 335)
        run("convert", ratings, "-bordercolor", "white", "-border", "16x0", "-chop", "16x0", start, "+append", ratings)
        save("workbook.png", picture(pdf, "Games", 150, 1500, 262), ratings)
        save("history.png", picture(pdf, "History", 150, 1520, 413))
        save("card.png", picture(pdf, "Player Card", 140, 900, 900))


if __name__ == "__main__":
    main()
