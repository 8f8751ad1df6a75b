"""Forms filled in as people would, and then spoiled."""

import json
from urllib.parse import quote_from_bytes

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.access.club import MARKUP

NUMBERS = [0, -1, 1, 2, 99, 2**15, 2**31 - 1, 2**31, 2**63, -(2**63), 10**12, -(10**12), 10**12 + 1, 10**30]
TEXTS = [
    *(
        "",
        " ",
        "9" * 5000,
        "x" * 201,
        "long " * 4000,
        "\0",
        "a\0b",
        "\r\nSet-Cookie: a=b",
        "\u202e",
        "😀",
        "ß" * 60,
    ),
    *(
        "٣",
        "²",
        "½",
        "１２",
        "1e999",
        "1e999999999",
        "nan",
        "inf",
        "1/0",
        "0.001",
        "1,5",
        "1_0",
        "--1",
        "1 2 3",
        "1:2",
    ),
    *("0001-01-01", "9999-12-31", "2030-02-30", "As", "Zz", "null", "[]", "../..", "//[", MARKUP),
]
BYTES = [b"\xed\xa0\x80", b"\xff\xfe", b"\xc0\x80"]  # a lone surrogate, and others that are not UTF-8
JUNK = [*(str(each).encode() for each in [*NUMBERS, *TEXTS]), *BYTES]


def filled_in(rng, form, *, as_drawn=False):
    """Pairs of a name and a value, with a few things typed, ticked and pressed."""
    if as_drawn:
        return [(control.name, value.encode()) for control in form.controls for value in control.chosen]
    pairs, restless, thorough = [], rng.choice([0, 0.1, 0.4]), rng.random() < 0.6
    for control in form.controls:
        values, changes = control.chosen, rng.random() < restless
        if control.kind in ("radio", "select") and control.values and (changes or not any(values)):
            values = [rng.choice(control.values)]
        elif control.kind == "checkbox" and (changes or len(control.values) > 1):
            values = rng.sample(control.values, rng.randint(0, min(len(control.values), 5)))
        elif control.kind in ("text", "number", "password", "search") and (
            changes or (thorough and values == [""])
        ):
            values = [_typed(rng, control.name, values[0])]
        pairs += [(control.name, value.encode()) for value in values]
    buttons = [control for control in form.controls if control.kind == "submit"]
    if buttons and rng.random() < 0.5:
        button = rng.choice(buttons)
        pairs.append((button.name, button.values[0].encode()))
    return pairs


def _typed(rng, name, value):
    if name.startswith("rule") and rng.random() < 0.8:
        return value
    if name == "username":
        return "olga"
    if any(word in name for word in ("name", "reason", "why", "pasted")):
        return f"{MARKUP} {rng.randrange(100)}"
    return "queen of spades" if "password" in name else str(rng.choice([0, 1, 2, 3, 5, 10, 40]))


def spoiled(rng, pairs, ids):
    """A field dropped, repeated, renamed, or given junk, another field's value or another object's id."""
    if not pairs:
        return pairs
    pairs, index = list(pairs), rng.randrange(len(pairs))
    name, value = pairs[index]
    junk = rng.choice([rng.choice(JUNK)] * 4 + [rng.choice(pairs)[1], str(rng.choice(ids)).encode()])
    if rng.random() < 0.1:
        return [(name, value if name.startswith("_") else junk) for name, value in pairs]
    renamed = name.rstrip("0123456789") + rng.choice(JUNK).decode(errors="replace")
    pairs[index : index + 1] = rng.choice(
        [[], [(name, value)] * rng.choice([2, 70]), [(name, value), (name, junk)], [(renamed, value)]]
        + [[(name, junk)]] * 6
    )
    return pairs


def encoded(pairs):
    return "&".join(f"{quote_from_bytes(name.encode())}={quote_from_bytes(value)}" for name, value in pairs)


def damaged_file(rng, content):
    """Cut short, scratched, or not what it claims to be."""
    scratched = bytearray(content)
    for _ in range(rng.choice([1, 3, 20])):
        scratched[rng.randrange(len(content))] = rng.randrange(256)
    others = [b"", rng.randbytes(300), b"[" * 100_000, b"PK\3\4" + content, rng.choice(JUNK)]
    return rng.choice([content[: rng.randrange(len(content))], *[bytes(scratched)] * 3, rng.choice(others)])


def damaged_json(rng, content):
    """Still JSON, with one value somewhere dropped, repeated or replaced."""
    data = json.loads(content)
    places = list(_places(data))
    # By the key, since a file is mostly cards and points.
    key = rng.choice(sorted({kind for kind, *_ in places}))
    _, holder, at = rng.choice([place for place in places if place[0] == key])
    _, other, there = rng.choice(places)
    junk = rng.choice([*NUMBERS, *NUMBERS, *TEXTS, None, True, 1.5, [], {}, [[]], [None], "\ud800"])
    match rng.randrange(6):
        case 0:
            del holder[at]
        case 1 if isinstance(holder, list):
            holder.append(holder[at])
        case 2:
            holder[at] = json.loads(json.dumps(other[there]))
        case _:
            holder[at] = junk
    return json.dumps(data).encode()


def _places(holder, kind=""):
    for at, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        here = at if isinstance(at, str) else f"{kind}[]"
        yield here, holder, at
        if isinstance(value, dict | list):
            yield from _places(value, here)


def upload(rng, content, name):
    return SimpleUploadedFile(rng.choice([name, name, "x" * 300, "no extension", "<x-y>.csv"]), content)
