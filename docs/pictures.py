"""Renews the pictures from the template, as LibreOffice prints it: python -m docs.pictures"""

import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
PICTURES = ROOT / "docs" / "pictures"


def run(*command):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True).stdout


def picture(pdf, title, dots, width, height):
    """The top left of the page whose first line ends with the title, at so many dots to the inch."""
    pages = run("pdftotext", pdf, "-").split("\f")
    page = next(number for number, text in enumerate(pages, 1) if text.partition("\n")[0].endswith(title))
    path = pdf.with_name(f"{page}.png")
    run("pdftoppm", "-f", page, "-l", page, "-r", dots, "-png", "-singlefile", pdf, path.with_suffix(""))
    run("convert", path, "-trim", "+repage", "-crop", f"{width}x{height}+0+0", "+repage", path)
    return path


def save(name, *paths):
    frame = ["-bordercolor", "white", "-border", 14, "-append", "-bordercolor", "#DDE2E8", "-border", 1]
    run("convert", *paths, *frame, "-strip", "-colors", 128, PICTURES / name)


def main():
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        profile = f"-env:UserInstallation={Path(folder).as_uri()}/profile"
        run(
            "soffice",
            profile,
            "--headless",
            "--convert-to",
            "pdf",
            "--outdir",
            folder,
            ROOT / "workbooks/template.xlsx",
        )
        pdf = Path(folder, "template.pdf")
        ratings, start = picture(pdf, "Ratings", 96, 722, 338), picture(pdf, "Rating List", 96, 782, 335)
        run("convert", ratings, "-bordercolor", "white", "-border", "16x0", "-chop", "16x0", start, "+append", ratings)
        save("workbook.png", picture(pdf, "Games", 150, 1500, 262), ratings)
        save("history.png", picture(pdf, "History", 150, 1520, 413))
        save("card.png", picture(pdf, "Player Card", 140, 900, 900))


if __name__ == "__main__":
    main()
