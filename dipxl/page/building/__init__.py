"""Builds dipxl.html: the script, the styles, Pyodide and the engine in one file, under a strict content policy."""

import gzip
from base64 import b64encode
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

from dipxl import __version__
from dipxl.jobs.pipeline import Progress, quietly
from dipxl.page.building import notices, packages
from dipxl.page.building.workshop import open_workshop


def _inlined(data: bytes) -> str:
    return b64encode(gzip.compress(data, mtime=0)).decode()


def _policy(script: str) -> str:
    """The content security policy: only the page's own script may run, and nothing may be fetched or sent."""
    digest = b64encode(sha256(script.encode()).digest()).decode()
    return (
        f"default-src 'none'; script-src 'sha256-{digest}' 'wasm-unsafe-eval'; worker-src blob:; "
        "style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"
    )


def _text(name: str) -> str:
    return (files("dipxl.page") / name).read_text(encoding="utf-8")


def build(progress: Progress = quietly) -> bytes:
    bundled = packages.dependencies()
    with open_workshop(progress) as workshop:
        progress("Bundling the script")
        script, worker = workshop.scripts()
        progress("Compiling the engine")
        engine = workshop.compiled(packages.sources(bundled))
        progress("Packing the page")
        page = Template(_text("page.html")).substitute(
            version=__version__,
            policy=_policy(script),
            styles="".join(map(_text, ("look.css", "page.css", "event.css", "records.css"))),
            notices=escape(notices.text(workshop.modules, bundled)),
            worker=_inlined(worker.encode()),
            runtime=_inlined(workshop.runtime),
            library=_inlined(workshop.library),
            engine=_inlined(engine),
            script=script,
        )
    return page.encode()
