import copy
import json
import random

import pytest

from games.formatter import Formatter
from games.limits import MAX_DEALS, MAX_ENTRIES, MAX_RECORD_BYTES
from games.record import BadRecord, dump_record, read_record
from games.registry import all_games
from games.report import as_json, as_text, located
from tests.games.records import fault, record, totals, typed
from tests.games.test_contract import random_match

ODD_VALUES = [
    None,
    True,
    -1,
    0,
    7,
    10**30,
    1.5,
    "",
    "Zz",
    "Ah",
    "\ud800",
    "\x00",
    [],
    [[]],
    ["Ah", "Ah"],
    {},
    {"a": 1},
]


def entries(*some):
    return {"depth": "cards", "entries": list(some), "open": True}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_however_notepad_saved_it(encoding):
    text = json.dumps(record(players=("Łucja", "Noël")), ensure_ascii=False, indent=1).replace("\n", "\r\n")
    assert read_record(text.encode(encoding)).names == ("Łucja", "Noël")


def test_whole_numbers_may_be_written_with_a_point_and_unknown_keys_are_ignored():
    assert totals(record(typed(35.0, -2, note="x"), club="Centrum")) == [35, -2]


def test_an_export_writes_every_rule():
    rules = dump_record(read_record(json.dumps(record(rules={"ace": 15})).encode()))["rules"]
    assert (rules["ace"], rules["target"], rules["deck"], rules["max_deals"]) == (15, 500, 36, None)


@pytest.mark.parametrize(
    ("data", "place", "words"),
    [
        (b"", (None, None), "not JSON"),
        ("é".encode("cp1252") * 9, (None, None), "UTF-8"),
        (b"[" * 100_000, (None, None), "too deep"),
        (b" " * (MAX_RECORD_BYTES + 1), (None, None), "5 MB"),
        ([], (None, None), "but found []"),
        ({"format": 2, "game": 7}, (None, None), "newer"),
        ({"format": 1, "game": "rummy", "players": ["A", "B"]}, (None, None), "“deals” is missing"),
        (record(game="snap"), (None, None), 'no game "snap"'),
        (record(players=["A"]), (None, None), "2 to 6 players, not 1"),
        (record(players=["A", " "]), (None, None), "cannot be empty"),
        (record(rules={"goal": 1}), (None, None), 'no rule "goal"'),
        (record(rules={"target": 0}), (None, None), "“target” cannot be 0"),
        (record(first_dealer=2), (None, None), "seat 3"),
        (record(*[typed(0, 0)] * (MAX_DEALS + 1)), (None, None), "deals at most"),
        (record(typed(1, 1), 7), (1, None), "but found 7"),
        (record({"depth": "deep", "entries": []}), (0, None), "“depth” cannot be"),
        (record(typed(1, 1, open=True), typed(1, 1)), (0, None), "last deal"),
        (record(typed(1, 1.5)), (0, 1), "“points” cannot be 1.5"),
        (record(typed(True, 1)), (0, 0), "cannot be true"),
        (record(entries({"type": "hand", "seat": -1, "cards": []})), (0, 0), "Nobody sits"),
        (record(entries({"type": "hand", "seat": 0, "cards": ["10h"]})), (0, 0), '"10h" is not a card'),
        (record(entries({"seat": 0})), (0, 0), "“type” is missing"),
        (
            record(entries(*[{"type": "adjust", "seat": 0, "points": 1, "reason": "x"}] * (MAX_ENTRIES + 5))),
            (0, MAX_ENTRIES),
            "entries at most",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_told_where_and_why(data, place, words):
    found = fault(data)
    assert (found.deal, found.entry) == place
    assert words in Formatter().say(found.message)


def test_a_refusal_comes_before_a_later_malformed_entry():
    no_meld = {"type": "meld", "seat": 0, "cards": ["6h", "7h"]}
    assert fault(record(entries(no_meld, {"type": "?"}))).entry == 0
    assert fault(record(typed(1, None), entries({"type": "?"}))).deal == 0


def places_in(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in list(keys):
        yield value, key
        yield from places_in(value[key])


@pytest.mark.parametrize("game", all_games().values(), ids=list(all_games()))
def test_a_mangled_record_is_scored_or_refused_in_words(game):
    rng = random.Random(1)
    originals = [dump_record(random_match(game, seed, deals=1)) for seed in range(6)]
    refused = 0
    for _ in range(300):
        data = copy.deepcopy(rng.choice(originals))
        holder, key = rng.choice(list(places_in(data)))
        if rng.random() < 0.2:
            del holder[key]
        else:
            holder[key] = rng.choice(ODD_VALUES)
        try:
            match = read_record(json.dumps(data).encode())
            words = json.dumps(as_json(match), ensure_ascii=False) + "".join(as_text(match))
        except BadRecord as bad:
            refused += 1
            words = Formatter(bad.names).say(located(bad))
        assert words.encode()
    assert refused > 150
