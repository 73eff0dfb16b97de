"""The formulas that read the window of Games, a row of workings for each of its rows.

A row that the last Update read is known by its signature, and its figures are looked up. Any other is read here, by a
whitelist: whatever `dipxl.reading` might take another way, or refuse, is a trouble, and then Live shows no figures.

A seat's player is a token: 0 for nobody, -1 for `?`, an expected player's number, `[#12]` for another known player, or
a newcomer's name in square brackets. The tokens that are text are the arrivals, who are numbered after the others.
"""

import string
from functools import partial

from dipxl.model import live_record
from dipxl.model.columns import CENTRE_HEADERS
from dipxl.model.games import FEWEST_PLAYERS
from dipxl.model.live_record import BAR, DAY, NO_NUMBER, UNSURE, column, fact
from dipxl.model.powers import FIRST_YEAR, INITIALS, POWERS
from dipxl.model.table import HEADER_ROW
from dipxl.workbook.stock.drawing.live.blocks import Workings, first_of

SEATS = range(1, len(POWERS) + 1)
#: Letters whose lower case is the same to a spreadsheet as it is to `name_key`.
_LETTERS = string.ascii_lowercase + "àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿāăąćčďđēėęěğīįłľńňőœřśşšťūůűźżž"
_BETWEEN_WORDS = ".-,'’"
_LONGEST_NAME, _LONGEST_LABELS = 40, 72
_DIGITS, _ALPHABET = f'"{string.digits}"', f'"{string.ascii_lowercase}"'
#: A new or changed row is one whose signature is not stored.
_CHANGED = "@stored=-1"


def _replaced(text: str, characters: str, new: str = "") -> str:
    for character in characters:
        text = f'SUBSTITUTE({text},"{character}","{new}")'
    return text


def _is_among(text: str, *words: str) -> str:
    tests = ",".join(f'{text}="{word}"' for word in words)
    return f"OR({tests})"


def _is_in(character: str, characters: str) -> str:
    """A test that a text starts with one of these characters."""
    return f'ISNUMBER(FIND(LEFT({character}&"{BAR}",1),{characters}))'


def _is_made_of(text: str, characters: str, longest: int) -> str:
    """A test that a text has only these characters. It must be padded with spaces to just its `longest`."""
    finds = ",".join(f"FIND(MID({text},{at},1),{characters})" for at in range(1, longest + 1))
    return f"AND(LEN({text})={longest},ISNUMBER(SUM({finds})))"


def _padded(text: str, longest: int) -> str:
    return f'{text}&REPT(" ",MAX(0,{longest}-LEN({text})))'


def _lower(text: str) -> str:
    # Programs disagree about the lower case of a dotted capital I.
    return f'LOWER(SUBSTITUTE({text},"İ","{BAR}"))'


def _squeezed(text: str) -> str:
    return f'LOWER(SUBSTITUTE({text}," ",""))'


def _occurrences(part: str, whole: str) -> str:
    return f'(LEN({whole})-LEN(SUBSTITUTE({whole},{part},"")))/LEN({part})'


def _column_of(header: str) -> str:
    """The name of the cell that holds the start of the address of a column of Games, or a blank if it has none."""
    return f"@{header.lower().replace(' ', '_')}_column"


def _cell(header: str) -> str:
    return f"INDIRECT({_column_of(header)}&@row)"


def _typed(header: str) -> str:
    return f'IF({_column_of(header)}="","",{_cell(header)}&"")'


def _stored(name: str) -> str:
    return f"INDEX({column(name)},@stored)"


def person(name: str, number: str) -> str:
    """A figure of the player with this number on Live Figures."""
    return f"INDEX({column(name)},{number}+{HEADER_ROW})"


def _signatures(sheet: Workings) -> None:
    """Find each row among the stored ones. `stored` is its row on Live Figures, 0 if it is empty, or else -1."""
    add, headers = partial(_add, sheet), ("Finished", *live_record.SIGNED)
    for header in headers:
        start = f'"\'"&{fact("tab")}&"\'!"&{fact(header)}'
        sheet.cell(_column_of(header)[1:], f'IF(@is_on=0,"",IF({fact(header)}="","",{start}))')
    sheet.cell("above", f"IF(@is_on=0,0,{fact('first row')}-1)")
    add("row", "@^row+1", "@above")
    day = _cell("Finished")
    as_number = f'"#"&INT({day})&":"&ROUND(({day}-INT({day}))*{DAY},0)'
    add("date", f'IF({_column_of("Finished")}="","",IFERROR(IF(ISNUMBER({day}),{as_number},{day}&""),"#"))')
    cells = f'&"{BAR}"&'.join(("@date", *map(_typed, live_record.SIGNED)))
    add("signature", f'IFERROR("{BAR}"&{cells}&"{BAR}","#")')
    lookup = _replaced(f"LEFT(@signature,{live_record.LOOKED_UP})", live_record.WILDCARDS, "_")
    # Most rows are the one after the row last found, which spares a search and tells identical rows apart.
    is_next = f'EXACT(INDEX({column("signature")},@^latest+1)&"",@signature)'
    searched = f"IF({is_next},@^latest+1,IFERROR(MATCH({lookup},{column('lookup')},0),1))"
    add("found", f"IF(LEN(@signature)={len(headers) + 1},0,{searched})", "0")
    is_same = f"EXACT(INDEX({column('signature')},@found),@signature)"
    add("stored", f"IF(@found=0,0,IF({is_same},IF(COUNTIF(@<stored,@found)=0,@found,-1),-1))", f"{HEADER_ROW}")
    add("latest", "IF(@stored>0,@stored,@^latest)", f"{HEADER_ROW}")
    add("pins", f"IF(@stored>0,IF({_stored('pin')}=@^pins+1,@^pins+1,@^pins),@^pins)", "0")


def _add(sheet: Workings, name: str, formula: str, seed: str = "") -> None:
    sheet.column(name, live_record.WINDOW_ROWS, formula, seed)


def _entry(text: str) -> str:
    """The row of a text among the stored spellings, or 0."""
    found = f'MATCH("{BAR}"&{text},{column("spelling")},0)'
    spelling, typed = f"INDEX({column('spelling')},{found})", f'"{BAR}"&{text}'
    is_alike = f"IF(INDEX({column('any case')},{found})=1,EXACT({_lower(spelling)},{_lower(typed)}),FALSE)"
    return f"IFERROR(IF(EXACT({spelling},{typed}),{found},IF({is_alike},{found},0)),0)"


def _stranger(text: str) -> str:
    return f'"["&{_replaced(text, "]#", "!")}&"]"'


def _plain_token(text: str) -> str:
    """The token of a text that must be one plain name, as a part of a seat or a Result must."""
    found = f'MATCH("{BAR}"&{text},{column("spelling")},0)'
    is_plain = f'AND(EXACT(INDEX({column("spelling")},{found}),"{BAR}"&{text}),INDEX({column("plain")},{found})=1)'
    return f"IF(IFERROR({is_plain},FALSE),INDEX({column('first')},{found}),{_stranger(text)})"


def _seats(sheet: Workings) -> None:
    """Read the Status and the seats of each new or changed row."""
    add = partial(_add, sheet)
    # A disputed game is read as one that is still being played.
    status = f'SUBSTITUTE(LOWER(TRIM({_typed("Status")})),"disputed","playing")'
    add("status", f'IF({_CHANGED},IFERROR({status},"#"),"")')
    add("is_read", f"IF({_CHANGED},IF({_is_among('@status', '', 'rated', 'unscored', 'playing')},1,0),0)")
    for seat, power in enumerate(POWERS, 1):
        text, entry, first = f"@text{seat}", f"@entry{seat}", f"@first{seat}"
        add(text[1:], f'IF(@is_read=0,"",IFERROR(IF(ISNUMBER({_cell(power)}),"#",TRIM({_cell(power)}&"")),"#"))')
        add(entry[1:], f'IF({text}="",0,{_entry(text)})')
        arrow = f'FIND(">",{text})'
        before, after = f"TRIM(LEFT({text},{arrow}-1))", f"TRIM(MID({text},{arrow}+1,LEN({text})))"
        firsts = (
            (_is_among(text, "", "-"), "0"),
            (f'EXACT({text},"?")', "-1"),
            (f"{entry}>0", f"INDEX({column('first')},{entry})"),
            (f"ISERROR({arrow})", _stranger(text)),
        )
        add(first[1:], first_of(*firsts, otherwise=_plain_token(before)))
        lasts = ((f"{entry}>0", f"INDEX({column('last')},{entry})"), (f"ISERROR({arrow})", first))
        add(f"last{seat}", first_of(*lasts, otherwise=_plain_token(after)))
    texts = (f'IF(ISTEXT(@{end}{seat}),@{end}{seat},"")' for seat in SEATS for end in ("first", "last"))
    add("strangers", f"IF(@is_read=0,@^strangers,@^strangers&{'&'.join(texts)})", '""')


def _arrivals(sheet: Workings) -> None:
    """List the tokens that are text, each once, and check that each newcomer's name is surely a new name."""
    rows = live_record.MOST_ARRIVALS
    sheet.cell("all_strangers", sheet.address("strangers", live_record.WINDOW_ROWS))
    sheet.cell("squeezed_strangers", _squeezed("@all_strangers"))
    sheet.cell("letters", f'"{_LETTERS}"')
    sheet.cell("in_names", f'@letters&"{string.digits} .-\'’"')
    sheet.column("unlisted", rows, 'IF(@^unlisted="","",SUBSTITUTE(@^unlisted,@^arrival,""))', "@all_strangers")
    sheet.column("arrival", rows, 'IF(@unlisted="","",IFERROR(LEFT(@unlisted,FIND("]",@unlisted)),@unlisted))', '"]]"')
    name = "MID(@arrival,2,LEN(@arrival)-2)"
    known = f'IF(LEFT(@arrival,2)="[#",VALUE(MID(@arrival,3,LEN(@arrival)-3)),{fact("newcomer")})'
    sheet.column("arrival_is", rows, f'IF(@arrival="","",{known})')
    sheet.column(
        "new_name", rows, f'IF(@arrival="","",IF(LEFT(@arrival,2)="[#","",{_padded(_lower(name), _LONGEST_NAME)}))'
    )
    key = f'"{BAR}"&{_squeezed("@new_name")}'
    tests = (
        _is_made_of("@new_name", "@in_names", _LONGEST_NAME),
        _is_in("@new_name", "@letters"),
        'RIGHT(@arrival,2)<>"-]"',
        'ISERROR(FIND("  ",@arrival))',
        f'ISERROR(FIND({key}&"{BAR}",{fact("reserved")}))',
        f"ISERROR(MATCH({key},{column('player key')},0))",
        f"{_occurrences('@arrival', '@all_strangers')}={_occurrences(_squeezed('@arrival'), '@squeezed_strangers')}",
    )
    earlier = ('OR(@arrival="",@^bad_arrival<>"")', "@^bad_arrival")
    is_good = f'IF(@new_name="",TRUE,IFERROR(AND({",".join(tests)}),FALSE))'
    sheet.column("bad_arrival", rows, first_of(earlier, (is_good, '""'), otherwise="@arrival"), '""')
    sheet.cell("first_bad_arrival", sheet.address("bad_arrival", rows))


def _keys_of(token: str) -> str:
    """The keys of all the spellings of the player with this token."""
    return first_of(
        (f"ISNUMBER({token})", f'IF({token}>0,{person("keys", token)},"")'),
        (f'LEFT({token},2)="[#"', person("keys", f"VALUE(MID({token},3,LEN({token})-3))")),
        otherwise=_squeezed(token),
    )


def _is_only_his(word: str) -> str:
    """A test that a word of a name means nothing else in a Result, so that the whole can only be read as that name."""
    tests = (
        f"ISERROR(FIND(LOWER({word}),{fact('vocabulary')}))",
        f"NOT(EXACT({word},UPPER({word})))",
        f"LEN({_replaced(word, string.digits)})=LEN({word})",
        f"{_occurrences(f'LOWER({word})', '@seat_keys')}=1",
    )
    return f"AND({','.join(tests)})"


def _results(sheet: Workings) -> None:
    """Read each Result. `sharers` has a 1 or a 0 for each seat; it is blank for no Result, and ? for any other."""
    add = partial(_add, sheet)
    add("result", f'IF(@is_read=0,"",IF(@status="playing","",IFERROR(TRIM({_typed("Result")}),"#")))')
    # Each power that stands between two slashes becomes its digit. Whatever else there is keeps its slashes.
    listed = 'IF(ISNUMBER(FIND("/",@result)),@result,SUBSTITUTE(@result,",","/"))'
    coded = f'"/"&SUBSTITUTE(SUBSTITUTE(SUBSTITUTE({_lower(listed)}," /","/"),"/ ","/"),"/","//")&"/"'
    for seat, power in enumerate(POWERS, 1):
        for word in (power, power[:3], INITIALS[seat - 1]):
            coded = f'SUBSTITUTE({coded},"/{word.lower()}/","{seat}")'
    add("coded", f'IF(@result="","",{coded})')
    has = [f'IF(ISNUMBER(FIND("{seat}",@coded)),1,0)' for seat in SEATS]
    add("winner", f'IF(@result="","",IF(LEN(@coded)={"+".join(has)},"",{_plain_token("@result")}))')
    add("seat_keys", f'IF(@winner="","",{"&".join(_keys_of(f"@last{seat}") for seat in SEATS)})')
    add("words", f'IF(@winner="","",TRIM({_replaced("@result", _BETWEEN_WORDS, " ")}))')
    wins = [f'IF(EXACT(@last{seat}&"",@winner&""),1,0)' for seat in SEATS]
    first_word = 'LEFT(@words,FIND(" ",@words&" ")-1)'
    last_word = f'TRIM(RIGHT(SUBSTITUTE(@words," ",REPT(" ",{_LONGEST_NAME})),{_LONGEST_NAME}))'
    is_no_term = f'ISERROR(FIND("{BAR}"&LOWER(@result)&"{BAR}",{fact("vocabulary")}))'
    is_sure = first_of(
        (f"OR({'+'.join(wins)}<>1,LEN(@result)>{_LONGEST_NAME})", "FALSE"),
        (f"EXACT({first_word},@result)", f"AND({is_no_term},NOT({_is_in('@result', _DIGITS)}))"),
        otherwise=f"OR({_is_only_his(first_word)},{_is_only_his(last_word)})",
    )
    cases = (
        ("@stored>0", f'MID({_stored("sharers")}&"",2,{len(POWERS)})'),
        ('@result=""', '""'),
        ('@winner=""', "&".join(has)),
        (f"IFERROR({is_sure},FALSE)", "&".join(wins)),
    )
    add("sharers", first_of(*cases, otherwise='"?"'))
    for seat in SEATS:
        token = f'IF(MID(@sharers,{seat},1)="1",@last{seat},@first{seat})'
        number = f"IF(ISTEXT({token}),@expected+IFERROR(MATCH({token},@*arrival,0),{live_record.MOST_PLAYERS}),{token})"
        add(f"rated{seat}", f'IF(@sharers="",0,IF(@stored>0,{_stored(f"player {seat}")},{number}))')


def _without_zeros(text: str) -> str:
    return f'MID({text},FIND(LEFT(SUBSTITUTE({text},"0","")&"{BAR}",1),{text}&"{BAR}"),{_LONGEST_LABELS})'


def _names(sheet: Workings) -> None:
    """Give each game the key by which a name that is used twice is noticed, as `window.game_key` does."""
    add = partial(_add, sheet)
    sheet.cell("in_labels", f'@letters&"{string.digits} .-\'’#/(),:;&+_!"')
    add("is_named", f"IF({_CHANGED},IF({_is_among('@status', 'void', 'what-if')},0,1),0)")
    add("name", f'IF(@is_named=0,"",IFERROR(TRIM({_lower(_typed("Game"))}),"{BAR}"))')
    places = ("Event", "Round", "Board")
    labels = f"@name&{_lower('&'.join(map(_typed, places)))}"
    add("labels", f'IF(@name="","",IFERROR({_padded(labels, _LONGEST_LABELS)},"{BAR}"))')
    add("coarse", f'IF(@name="","",{_replaced("@name", " #-")})')
    is_number = f"AND(LEN(@coarse)<=6,{_is_in('@coarse', _DIGITS)},{_is_in('RIGHT(@coarse,1)', _ALPHABET)})"
    add("is_number", f'IF(@name="",0,IF({is_number},1,0))')
    has_century = f"AND(@is_number=1,LEN(@coarse)>4,{_is_among('LEFT(@coarse,2)', '19', '20')})"
    add("bare_key", f'IF(@name="","","{BAR}"&{_without_zeros(f"MID(@coarse,IF({has_century},3,1),99)")})')
    parts = "&".join(f'"{BAR}"&{_without_zeros(_replaced(f"LOWER({_typed(each)})", " #-"))}' for each in places)
    key = f'IFERROR(@bare_key&IF(@is_number=1,"{BAR * len(places)}",{parts}),"")'
    add("name_key", f'IF(@stored>0,{_stored("name key")}&"",IF(@name="","",{key}))')
    is_numbered = f'AND(LEFT(@coarse,4)="game",{_is_in("MID(@coarse,5,1)", _DIGITS)})'
    cases = (
        ("@stored>0", f"0+{_stored('naming')}"),
        ("@is_named=0", "0"),
        ('@name=""', f"{live_record.UNNAMED}"),
        (is_numbered, f"{live_record.NUMBERED}"),
    )
    add("naming", first_of(*cases, otherwise="0"))


def _boardman_place() -> str:
    """A changed row's place in Boardman order. It is sure only of a number in full, and of what cannot be one."""
    first, second = (f"FIND(MID(@name,{at},1),{_ALPHABET})" for at in (5, 6))
    is_in_full = (
        f"AND(@is_number=1,LEN(@name)=LEN(@coarse),{_is_among('LEFT(@name,2)', '19', '20')},"
        f"{_is_in('MID(@name,3,1)', _DIGITS)},{_is_in('MID(@name,4,1)', _DIGITS)},"
        f"{_is_in('MID(@name,5,1)', _ALPHABET)})"
    )
    return first_of(
        ("@is_number=0", f"{NO_NUMBER}"),
        (is_in_full, f"1000*VALUE(LEFT(@name,4))+IF(LEN(@name)=5,{first},26*{first}+{second})"),
        otherwise=f"{UNSURE}",
    )


def _order(sheet: Workings) -> None:
    """Work out which games count, and a key that sorts them as `order.in_order` does."""
    add, day = partial(_add, sheet), _cell("Finished")
    is_bare = f"IF(ISNUMBER({day}),AND({day}=INT({day}),{day}>={fact('earliest')},{day}<={fact('latest')}),FALSE)"
    found = f'MATCH("{BAR}"&@date,{column("date")},0)'
    known = (
        f'IFERROR(IF(EXACT(INDEX({column("date")},{found}),"{BAR}"&@date),INDEX({column("its moment")},{found}),-1),-1)'
    )
    moments = (
        ("@stored>0", f"0+{_stored('moment')}"),
        ('OR(@date="",@status="what-if")', "0"),
        (f"IFERROR({is_bare},FALSE)", f"ROUND({day}*{DAY},0)"),
    )
    add("moment", first_of(*moments, otherwise=known))
    ends = "&".join(f'@{end}{seat}&"{BAR}"' for seat in SEATS for end in ("first", "last"))
    start, end, days = fact("From"), fact("To"), f"INT(@moment/{DAY})"
    counts = (
        ("@stored>0", f"0+{_stored('counts')}"),
        (f"LEN(@sharers)<{len(POWERS)}", "0"),
        (f'ISNUMBER(FIND("{BAR}-1{BAR}","{BAR}"&{ends}))', "0"),
        (f"{start}+{end}=0", "1"),
    )
    add("counts", first_of(*counts, otherwise=f"IF(AND(@moment>0,{days}>={start},OR({end}=0,{days}<={end})),1,0)"))
    add("is_frozen", f"IF(@stored>0,0+{_stored('frozen')},0)")
    add("ended", "IF(@counts=1,MAX(@moment,0),0)")
    midnight = f"INT(@ended/{DAY})*{DAY}"
    dated = (
        ("@ended=0", "@^dated"),
        ("@is_frozen=1", _stored("order")),
        (f"@ended={midnight}", "@ended"),
        (f"COUNTIF(@*ended,{midnight})>0", midnight),
    )
    add("dated", first_of(*dated, otherwise="@ended"), f"IF(@is_on=0,0,{fact('carried')})")
    orders = (
        ("@counts=0", '""'),
        (f'{fact("Order")}="rows"', "0"),
        (f'AND({fact("Order")}="date",@dated>0)', "@dated"),
        ("@stored>0", _stored("place")),
    )
    add("order", first_of(*orders, otherwise=_boardman_place()))
    add("sort_key", 'IF(@counts>@is_frozen,@order*1000+@row-@above,"")')
    add("frozen_key", 'IF(@is_frozen=1,@order*1000+@row-@above,"")')
    sheet.cell("floor", f"IF(@is_on=0,0,MAX(1000*{fact('floor')},MAX(@*frozen_key)))")


def _is_odd_count(header: str, ranges: str) -> str:
    """1 if a cell holds anything but a blank, a dash, or a whole number that passes the test `ranges` of its `#`."""
    cell = _cell(header)
    number = f"IF(AND({cell}=INT({cell}),{ranges.replace('#', cell)}),0,1)"
    is_blank = _is_among(f'{cell}&""', "", "-")
    return f'IF({_column_of(header)}="",0,IF(ISNUMBER({cell}),{number},IF({is_blank},0,1)))'


def _troubles(sheet: Workings) -> None:
    """Say what is beyond the formulas in each row. The last cell of `trouble` has the first of them all."""
    add, rated = partial(_add, sheet), [f"@rated{seat}" for seat in SEATS]
    twice = "+".join(f"({one}>0)*({one}={other})" for at, one in enumerate(rated) for other in rated[:at])
    unplayed = "+".join(f'(MID(@sharers,{seat},1)="1")*(@rated{seat}=0)' for seat in SEATS)
    counts = [_is_odd_count(header, "#>=0,#<100") for header in CENTRE_HEADERS]
    counts.append(_is_odd_count("Last year", f"OR(AND(#>0,#<100),AND(#>={FIRST_YEAR},#<2000))"))
    older = f"COUNTIF({column('older key')},@name_key)+COUNTIF({column('older key')},@bare_key)"
    place = f"{_typed('Round')}&{_typed('Board')}"
    plainness = (
        _is_made_of("@labels", "@in_labels", _LONGEST_LABELS),
        "ISERROR(FIND(\"''\",@labels))",
        f"LEN({_replaced(place, '.+')})=LEN({place})",
    )
    is_plain = f"AND({','.join(plainness)})"
    is_stranger = 'IF(@first_bad_arrival="",FALSE,ISNUMBER(FIND(@first_bad_arrival,@strangers)))'
    unread = "Live cannot read its"
    changed = (
        ('@signature="#"', "it has an error value"),
        (f'{_typed("Beside")}<>""', "something is typed beside its Result"),
        (f'AND({fact("has maps")}=1,{_typed("Variant")}<>"")', "it may be on another map"),
        (f"AND(@is_read=0,NOT({_is_among('@status', 'void', 'what-if', 'unrated', 'variant')}))", f"{unread} Status"),
        ("@moment<0", f"{unread} date"),
        (f'IF(@name="",FALSE,NOT({is_plain}))', f"{unread} name, Event, Round or Board"),
        (f'IF(@name="",FALSE,COUNTIF(@*name_key,@name_key)+{older}>1)', "another game has that name, or one like it"),
        ("@is_read=0", ""),
        (is_stranger, 'Live is not sure of the name "&MID(@first_bad_arrival,2,LEN(@first_bad_arrival)-2)&"'),
        (f"{'+'.join(counts)}>0", f"{unread} centres or Last year"),
        ('AND(@sharers="",@moment>0,@status<>"playing")', "it has a date but no Result"),
        ('@sharers=""', ""),
        ('@sharers="?"', f"{unread} Result"),
        (f"MAX({','.join(rated)})>{live_record.MOST_PLAYERS}", "there are too many new players"),
        (f"{'+'.join(f'({each}<>0)' for each in rated)}<{FEWEST_PLAYERS}", "it has fewer than five players"),
        (f"{twice}>0", "a player is in it twice"),
        (f"{unplayed}>0", "its Result names a power that nobody played"),
        (f"{fact('is postal')}=1", "Eligibility is postal"),
    )
    fault = first_of(*((test, f'"{words}"') for test, words in changed))
    add("fault", f'IF({_CHANGED},{fault},"")')
    is_moved = f"IF(@is_frozen=1,@order<>{_stored('order')},FALSE)"
    cases = (
        ('@fault<>""', "@fault"),
        (f"IF(@stored>0,AND({_stored('follows')}=1,@^stored<>@stored-1),FALSE)", '"it has a ditto mark"'),
        ("@counts=0", '""'),
        (f"@order={UNSURE}", '"its name may be a Boardman number"'),
        (
            f"OR({is_moved},IF(@is_frozen=0,@sort_key<@floor,FALSE))",
            '"it is rated among games that Live cannot replay"',
        ),
    )
    add("why", f'IFERROR({first_of(*cases)},"Live cannot read it")')
    add("trouble", 'IF(OR(@^trouble<>"",@why=""),@^trouble,"Row "&@row&" of Games needs an Update: "&@why&".")', '""')


def add_to(sheet: Workings) -> None:
    """Add all that reads Games."""
    sheet.cell("expected", f"IF(@is_on=0,0,{fact('expected')})")
    for add in (_signatures, _seats, _arrivals, _results, _names, _order, _troubles):
        add(sheet)
