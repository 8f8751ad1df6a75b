import json

import pytest

from scorekeeper.cli.main import main


def seating(capsys, arguments):
    try:
        status = main(["seating", *arguments.split()])
    except SystemExit as stop:
        status = stop.code
    return status, *capsys.readouterr()


def test_json_counts_players_from_zero(capsys):
    status, out, _ = seating(capsys, "--players 9 --table-size 4 --rounds 3 --full-tables --json")
    rounds = json.loads(out)["rounds"]
    assert (status, len(rounds)) == (0, 3)
    for each in rounds:
        assert list(each) == ["tables", "byes"]
        first, second = each["tables"]
        assert len(first) == len(second) == 4
        assert sorted(first + second + each["byes"]) == list(range(9))


def test_text_counts_players_from_one(capsys):
    _, out, _ = seating(capsys, "--players 3 --table-size 2 --rounds 3")
    assert out.startswith("3 players: one table of two; 1 sits out.")
    assert sorted(line.split()[-1] for line in out.splitlines() if "Sitting out" in line) == ["1", "2", "3"]
    assert out.endswith("No two players meet twice.\n")


def test_partners_sit_opposite_at_tables_of_four(capsys):
    status, out, _ = seating(capsys, "--players 5 --rounds 5 --partners --json")
    rounds = json.loads(out)["rounds"]
    sides = {frozenset(table[seat::2]) for each in rounds for table in each["tables"] for seat in range(2)}
    assert (status, len(sides)) == (0, 10)
    assert sorted(player for each in rounds for player in each["byes"]) == list(range(5))


@pytest.mark.parametrize(
    ("rounds", "ending"),
    [
        (1, "No partner is repeated. No two players are opponents more than once."),
        (3, "No partner is repeated. No two players are opponents more than twice."),
        (4, "Pairs who are partners more than once: 2. No two players are opponents more than 3 times."),
    ],
)
def test_text_says_how_often_partners_and_opponents_repeat(capsys, rounds, ending):
    _, out, _ = seating(capsys, f"--players 4 --table-size 4 --rounds {rounds} --partners")
    assert "The first and third are partners" in out
    assert out.endswith(f"\n{ending}\n")


def test_the_seed_decides_the_draw(capsys):
    draws = [seating(capsys, f"--players 16 --table-size 4 --rounds 2 --seed {seed}") for seed in (1, 1, -2)]
    assert draws[0] == draws[1] != draws[2]


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("--players 1 --table-size 4 --rounds 1", "needs at least 2."),
        (f"--players {10**30} --table-size 4 --rounds 1", "at most 1000 players"),
        ("--players 8 --table-size 1 --rounds 1", "table size from 2"),
        ("--players 8 --table-size 4 --rounds 0", "from 1 to 100 rounds"),
        ("--players 3 --table-size 4 --rounds 1 --full-tables", "allow short tables"),
        ("--players 8 --rounds 1", "Give --table-size"),
        ("--players 3 --rounds 1 --partners", "needs at least 4."),
        ("--players 9 --table-size 3 --rounds 1 --partners", "tables of four"),
        ("--players many --table-size 4 --rounds 1", "--players"),
    ],
)
def test_bad_input_gets_a_sentence(capsys, arguments, advice):
    status, out, err = seating(capsys, arguments)
    assert status
    assert not out
    assert advice in err
