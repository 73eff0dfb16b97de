"""The formulas that replay the window's games in the order of rating, and make the list from them."""

from functools import partial

from dipxl.model import live_record
from dipxl.model.live_record import BAR, LINES, MOST_PLAYERS, PROVISIONAL, WINDOW_ROWS, column, fact
from dipxl.model.powers import POWERS
from dipxl.workbook.stock.drawing import odd_formulas
from dipxl.workbook.stock.drawing.live.blocks import NUMBER, Workings, first_of
from dipxl.workbook.stock.drawing.live.reading import SEATS, person

#: The columns of the list as Live shows it.
SHOWN = ("shown_rank", "shown_player", "shown_rating", "shown_change", "shown_moved")
#: The columns of the latest game, with a row for each seat.
LATEST = ("latest_player", "latest_score")
#: The lengths of a seat and of a game in `all_seats`.
_SEAT, _GAME = 5, 5 * len(POWERS)
#: CONCATENATE takes at most 255 texts, and some programs fail on a long run of &.
_MOST_JOINED = 200
#: As `ranks.NOISE`.
_NOISE = "0.0000001"


def _seat_text(player: str) -> str:
    return f'"{BAR}"&({player}+1000)'


def _who(player: str) -> str:
    """A player's number on Live Figures, where all newcomers have one number."""
    return f"IF({player}>@expected,INDEX(@*arrival_is,{player}-@expected),{player})"


def _name(player: str) -> str:
    arrival = f"INDEX(@*arrival,{player}-@expected)"
    known = person("name", _who(player))
    return f'IF({known}="{BAR}",MID({arrival},2,LEN({arrival})-2),MID({known},2,LEN({known})))'


def _rating(player: str, who: str, start: str, ratings: str) -> str:
    """A player's rating after the first game that has him from this place on in `all_seats`, or else his stored one."""
    at = f"(FIND({_seat_text(player)},@all_seats,{start})-1)"
    replayed = f"INDEX({ratings},{WINDOW_ROWS + 1}-INT({at}/{_GAME}),MOD({at},{_GAME})/{_SEAT}+1)"
    return f'IFERROR({replayed},IF({person("base", who)}&""="",@entry,{person("base", who)}))'


def _figure(number: str) -> str:
    return f"ROUND(ROUND({number},8),2)"


def _replay(sheet: Workings) -> None:
    """Score each game, a row for each, from the earliest down.

    `all_seats` joins the players of them all, the latest game first, so that FIND stops at a player's previous game.
    A row looks only at the rows above it, and so no reference is circular.
    """
    rules = odd_formulas.Rules("@stake", "@handicap", "@is_exact")
    seats = [
        odd_formulas.SeatCells(f"@before{at}", f"SIGN(@player{at})", f"@shares{at}", f"@total{at}", f"@left{at}")
        for at in SEATS
    ]

    def add(name: str, formula: str) -> None:
        sheet.column(name, WINDOW_ROWS, f"IF(@source=0,0,{formula})")

    sheet.cell("games", 'IF(@games_trouble="",COUNT(@*sort_key),0)')
    key = f"SMALL(@*sort_key,{NUMBER})"
    sheet.column("source", WINDOW_ROWS, f"IF({NUMBER}>@games,0,{key}-1000*INT({key}/1000))")
    for at in SEATS:
        add(f"player{at}", f"INDEX(@*rated{at},@source)")
    sheet.column("seats", WINDOW_ROWS, "&".join(_seat_text(f"@player{at}") for at in SEATS))
    games = [sheet.address("seats", number) for number in range(WINDOW_ROWS, 0, -1)]
    runs = (",".join(games[at : at + _MOST_JOINED]) for at in range(0, WINDOW_ROWS, _MOST_JOINED))
    sheet.cell("all_seats", "&".join(f"CONCATENATE({run})" for run in runs))
    for at in SEATS:
        add(f"shares{at}", f'IF(MID(INDEX(@*sharers,@source),{at},1)="1",1,0)')
    add("size", odd_formulas.size(seats))
    add("parts", odd_formulas.parts("@size"))
    for at in SEATS:
        add(f"total{at}", odd_formulas.total(rules, seats, at - 1, "@size"))
    for at in SEATS:
        add(f"left{at}", odd_formulas.remainder(seats[at - 1], "@parts"))
    for at in SEATS:
        add(f"after{at}", f"@before{at}+{odd_formulas.score(rules, seats, at - 1, '@parts')}")
    earlier, start = sheet.span("after1", f"after{SEATS[-1]}", is_above=True), f"({WINDOW_ROWS + 1}-{NUMBER})*{_GAME}+1"
    for at in SEATS:
        player = f"@player{at}"
        add(f"before{at}", f"IF({player}=0,0,{_rating(player, _who(player), start, earlier)})")


def _players(sheet: Workings) -> None:
    """Give each player his standing, which is his rating less `PROVISIONAL` if need be, and count those to show."""
    add, after = partial(sheet.column, rows=MOST_PLAYERS), sheet.span("after1", f"after{SEATS[-1]}")
    sheet.cell("players", f'IF(@games_trouble="",MIN({MOST_PLAYERS},@expected+COUNT(@*arrival_is)),0)')
    who = _who(NUMBER)
    played = f'(LEN(@all_seats)-LEN(SUBSTITUTE(@all_seats,{_seat_text(NUMBER)},"")))/{_SEAT}'
    is_provisional = f"IF({person('needs', who)}=0,FALSE,{played}<{person('needs', who)})"
    cases = (
        (f"{NUMBER}>@players", '""'),
        (f"{person('hidden', who)}=1", '""'),
        (f'AND({person("base", who)}&""="",ISERROR(FIND({_seat_text(NUMBER)},@all_seats)))', '""'),
    )
    standing = f"{_rating(NUMBER, who, '1', after)}-IF({is_provisional},{PROVISIONAL},0)"
    add("standing", formula=first_of(*cases, otherwise=standing))
    sheet.cell("is_whole", f"IF(@is_on=0,1,IF(AND({fact('is whole')}=1,COUNT(@*standing)<={LINES}),1,0))")
    was = f'{person("last rating", who)}-IF({person("last rank", who)}&""="",{PROVISIONAL},0)'
    has_moved = f'IF({person("last rating", who)}&""="",1,IF(ABS(@standing-({was}))>{_NOISE},1,0))'
    add("listed", formula=f'IF(@standing="",@^listed,@^listed+IF(@is_whole=1,1,{has_moved}))', seed="0")
    sheet.cell("lines", sheet.address("listed", MOST_PLAYERS))
    outside = f'IFERROR({person("outside", "@arrival_is")},"")'
    sheet.column("was_outside", live_record.MOST_ARRIVALS, f'IF(@arrival="","",IF({outside}&""="","",{outside}))')


def _lines(sheet: Workings) -> None:
    """Rank the players to show, and sort them. Among equals the known ones are in filing order, and newcomers last."""

    def add(name: str, formula: str, guard: str = '@line=""') -> None:
        sheet.column(name, LINES, f'IF({guard},"",{formula})')

    add("line", f"MATCH({NUMBER},@*listed,0)", f"{NUMBER}>@lines")
    higher = f'">"&(INDEX(@*standing,@line)+{_NOISE})'
    outsiders = f"IF({fact('is whole')}=1,0,COUNTIF({column('outside')},{higher})-COUNTIF(@*was_outside,{higher}))"
    add("rank", f"1+COUNTIF(@*standing,{higher})+{outsiders}")
    add("line_key", f"(@rank*100000+{person('filing', _who('@line'))})*1000+{NUMBER}")
    key, unshown = f"SMALL(@*line_key,{NUMBER})", '@shown=""'
    add("sorted", f"{key}-1000*INT({key}/1000)", 'OR(@line="",@any_trouble<>"")')
    add("shown", "INDEX(@*line,@sorted)", '@sorted=""')
    standing = "INDEX(@*standing,@shown)"
    is_provisional, was, last_rank = (
        f"{standing}<-{PROVISIONAL // 2}",
        *(person(name, _who("@shown")) for name in ("last rating", "last rank")),
    )
    rating = f"{standing}+IF({is_provisional},{PROVISIONAL},0)"
    add("shown_rank", f'IF({is_provisional},"",INDEX(@*rank,@sorted))', unshown)
    add("shown_player", _name("@shown"), unshown)
    add("shown_rating", _figure(rating), unshown)
    change = _figure(f'{rating}-IF({was}&""="",@entry,{was})')
    add("shown_change", f'IF({change}=0,"",{change})', unshown)
    moves = (
        (f'{was}&""=""', '"new"'),
        (f'OR(@shown_rank="",{last_rank}&""="")', '""'),
        (f"{last_rank}=@shown_rank", '""'),
    )
    add("shown_moved", first_of(*moves, otherwise=f"{last_rank}-@shown_rank"), unshown)


def _latest_game(sheet: Workings) -> None:
    def at_seat(name: str) -> str:
        return f"INDEX({sheet.span(f'{name}1', f'{name}{SEATS[-1]}')},@games+1,{NUMBER})"

    has_none = 'OR(@games=0,@any_trouble<>"")'
    row = "(@above+INDEX(@*source,@games))"
    name = f'IF(@game_column="","",TRIM(INDIRECT(@game_column&{row})&""))'
    sheet.cell("latest_game", f'IF({has_none},"",IF({name}="","Row "&{row},{name}&", in row "&{row})&" of Games")')
    sheet.column("latest_seat", len(SEATS), f"IF({has_none},0,{at_seat('player')})")
    sheet.column("latest_player", len(SEATS), f'IF(@latest_seat=0,"",{_name("@latest_seat")})')
    score = _figure(f"{at_seat('after')}-{at_seat('before')}")
    sheet.column("latest_score", len(SEATS), f'IF(@latest_seat=0,"",{score})')


def add_to(sheet: Workings) -> None:
    """Add all that rates the games and makes the list."""
    for add in (_replay, _players, _lines, _latest_game):
        add(sheet)
