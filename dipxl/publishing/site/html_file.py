"""The site's one file: its styles, its parts of data and its script, under a policy that lets nothing else run."""

import json
import re
import zlib
from base64 import b64encode
from collections.abc import Iterator, Mapping
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

from dipxl.publishing.document import without_controls
from dipxl.publishing.edition import Edition
from dipxl.publishing.site.index import JsonObject

#: Up to this many characters, the data is plain JSON, which even a browser from before 2023 can read.
MOST_UNPACKED = 400_000
#: How many players are shown by a preview that runs no script.
_LINES_WITHOUT_A_SCRIPT = 21
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def _text(path: str) -> str:
    """Reads a file of the package, which may be inside a zip, as it is in the browser page."""
    return files("dipxl").joinpath(*path.split("/")).read_text("utf-8")


def _modules(name: str, seen: set[str]) -> Iterator[str]:
    """Yields a script's source after that of the scripts that it imports, without `import` and `export`.

    They are joined into one, so no two may declare the same name.
    """
    if name not in seen:
        seen.add(name)
        source = _text(f"publishing/site/web/{name}")
        for imported in _IMPORT.findall(source):
            yield from _modules(imported, seen)
        yield _EXPORT.sub("", _IMPORT.sub("", source))


def _policy_hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def _parts(data: Mapping[str, JsonObject]) -> Iterator[str]:
    texts = {name: json.dumps(part, ensure_ascii=False, separators=(",", ":")) for name, part in data.items()}
    is_packed = sum(map(len, texts.values())) > MOST_UNPACKED
    for name, text in texts.items():
        if is_packed:
            kind, text = "application/zlib", b64encode(zlib.compress(text.encode(errors="replace"))).decode()
        else:
            kind, text = "application/json", text.replace("<", "\\u003c")
        yield f'<script type="{kind}" id="part-{name}">{text}</script>'


def _top_of_the_list(edition: Edition) -> Iterator[str]:
    for line in edition.standings.lines[:_LINES_WITHOUT_A_SCRIPT]:
        name, rating = escape(without_controls(line.player)), edition.printed.figure(line.rating)
        yield f'<tr><td>{line.rank or ""}</td><td><bdi>{name}</bdi></td><td class="figure">{rating}</td></tr>'


def as_html(edition: Edition, data: Mapping[str, JsonObject]) -> str:
    styles = "".join(
        map(_text, ("page/look.css", "publishing/site/web/site.css", "publishing/site/web/certificate.css"))
    )
    script = "\n".join(_modules("main.js", set()))
    return Template(_text("publishing/site/web/site.html")).substitute(
        policy=f"default-src 'none'; script-src {_policy_hash(script)}; style-src {_policy_hash(styles)}; "
        "img-src data:; base-uri 'none'; form-action 'none'",
        title=escape(without_controls(edition.title)),
        summary=escape(without_controls(edition.summary)),
        top="\n".join(_top_of_the_list(edition)),
        styles=styles,
        parts="\n".join(_parts(data)),
        script=script,
    )
