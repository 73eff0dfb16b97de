"""The command `dipxl bulletin`, which prints or saves a bulletin, an event's papers or the players' site."""

from argparse import Namespace

from dipxl import pipeline
from dipxl.bulletin import render
from dipxl.bulletin.edition import edition_of
from dipxl.bulletin.event import event_bulletin, event_paper
from dipxl.cli.terminal import consent, printable, progress, say_notices, say_problems, say_warnings
from dipxl.disk import bulletins
from dipxl.disk.opening import open_source
from dipxl.disk.output_guard import save_output
from dipxl.lists.standings import Standings
from dipxl.model.problems import Refusal, stopping


def _form(args: Namespace) -> str:
    if (args.paper and args.event is None) or (args.round is not None and not args.paper):
        raise Refusal("--paper needs --event NAME, and --round needs --paper.")
    form = bulletins.form_for(args.output, args.format)
    if args.paper and form != "html" and (args.output or args.format):
        raise Refusal("The papers are a web page to print. Add, for example: -o papers.html")
    if form == "site" and (args.event is not None or args.revision):
        raise Refusal("The site holds every list and event in full. Leave out --event and --revision.")
    return form


def _file(args: Namespace, standings: Standings, form: str) -> bytes:
    if args.paper:
        return event_paper(standings, args.event, args.round)
    if args.event is not None:
        return event_bulletin(standings, args.event, form)
    return render(edition_of(standings, args.revision), form)


def run(args: Namespace) -> int:
    form = _form(args)
    progress("Reading the games")
    standings = pipeline.rate(pipeline.load(open_source(args.file), dict(args.set)), args.list)
    progress("Writing the bulletin")
    data = _file(args, standings, form)
    if args.output:
        say_notices(save_output(args.output, data, args.file, consent))
    progress("")
    print(printable(f"Wrote {args.output}") if args.output else data.decode().rstrip("\n"))
    # The list is right without its issues, but the bulletin then lacks its changes.
    errors = stopping(standings.ledger.problems, "Changes")
    say_problems(errors)
    say_warnings(standings.problems)
    return int(bool(errors))
