"""What every registered game must do."""

import json
import random
import string
from importlib import import_module

import pytest

from games import referee
from games.decoding import decode, plain
from games.entries import Depth, Points
from games.form_input import Taps
from games.formatter import Formatter
from games.house_rules import read_rules, rule_fields, rules_in_force
from games.match import DealRecord, first_table, play
from games.messages import TEXTS, Plural, Refused
from games.outcome import Outcome
from games.points_pad import pad_for
from games.record import Record, dump_record, read_record
from games.registry import all_games
from games.table import Table

each_game = pytest.mark.parametrize("game", all_games().values(), ids=list(all_games()))


def random_entries(rng, game, table, depth):
    if depth is Depth.POINTS:
        seats = game.scoring_seats(table)
        won = rng.randint(0, min(20, table.total(seats[1]))) if game.has_chips else rng.randint(0, 20)
        return tuple(Points(seat, points) for seat, points in zip(seats, [won, -won, *[0] * 8], strict=False))
    return import_module(f"tests.games.{game.key}.player").random_deal(rng, table, depth)


def random_match(game, seed, deals=4):
    rng = random.Random(seed)
    players = rng.choice(game.seats)
    start = table = first_table(
        game, game.proposed(players, tournament=False), players, rng.randrange(players)
    )
    steps = []
    while len(steps) < deals and not table.over and len(game.dealt_in(table)) > 1:
        depth = rng.choice(game.depths)
        steps.append(DealRecord(depth, random_entries(rng, game, table, depth)))
        table = play(game, table, steps[-1]).after
    return Record(game, tuple(f"Player {seat}" for seat in range(players)), start, tuple(steps))


@each_game
@pytest.mark.parametrize("seed", range(8))
def test_lines_add_up_to_the_totals_and_everything_can_be_said(game, seed):
    match = random_match(game, seed)
    formatter = Formatter(match.names)
    result = match.replay
    assert result.fault is None
    for played in result.played:
        outcome = played.outcome
        for seat in played.before.taken:
            assert played.after.total(seat) - played.before.total(seat) == outcome.points(seat)
        stored = decode(plain(outcome), Outcome)
        assert [formatter.say(line.message) for line in stored.lines] == [
            formatter.say(line.message) for line in outcome.lines
        ]
        said = [entry.describe() for entry in played.step.entries] + list(outcome.warnings)
        said += [message for feat in outcome.highlights for message in (feat.title, feat.message)]
        assert all(formatter.say(message).strip() for message in said)
        assert decode(plain(played.after), Table[game.rules_type]) == played.after


@each_game
@pytest.mark.parametrize("seed", range(8))
def test_a_record_survives_export_and_import(game, seed):
    match = random_match(game, seed)
    again = read_record(json.dumps(dump_record(match)).encode())
    assert again == match
    assert dump_record(again) == dump_record(match)


@each_game
@pytest.mark.parametrize("seed", range(6))
def test_an_open_deal_can_always_be_shown_and_dropped_to_a_simpler_depth(game, seed):
    rng = random.Random(seed)
    for played in random_match(game, seed, deals=2).replay.played:
        entries = played.step.entries[: rng.randint(0, len(played.step.entries))]
        deal = referee.enter_all(game, referee.begin(game, played.before, played.step.depth), entries)
        for depth in referee.depths_open(game, deal):
            simpler = referee.at_depth(game, deal, depth)
            assert simpler.depth is depth
            pad = pad_for(game, depth)
            assert pad.show(simpler) or pad.fields(simpler)
            assert all(isinstance(value, str) for values in pad.fields(simpler).values() for value in values)


@each_game
@pytest.mark.parametrize("seed", range(15))
def test_entries_in_a_jumbled_order_are_taken_or_refused_in_words(game, seed):
    rng = random.Random(seed)
    first, second = (random_match(game, seed + offset, deals=1) for offset in (0, 100))
    entries = [*first.steps[0].entries, *second.steps[0].entries]
    for _ in range(5):
        entries.insert(rng.randrange(len(entries)), entries.pop(rng.randrange(len(entries))))
    deal = referee.begin(game, first.table, first.steps[0].depth)
    for entry in [*entries, None]:
        try:
            if entry:
                deal = referee.enter(game, deal, entry)
            else:
                referee.close(game, deal)
        except Refused as refusal:
            assert Formatter(first.names).say(refusal.message).strip()  # noqa: PT017
        assert all(line.seat in first.table.taken for line in referee.provisional(game, deal).lines)


@each_game
@pytest.mark.parametrize("tournament", [False, True])
def test_the_form_offers_every_rule_and_reads_its_own_proposal_back(game, tournament):
    proposed = game.proposed(game.seats[-1], tournament=tournament)
    fixed = set() if game.records_hands else {"max_deals"}
    assert {option.key.partition(".")[0] for option in game.options} == set(plain(proposed)) - fixed
    assert read_rules(game, proposed, rule_fields(game, proposed, Taps()), game.seats[-1]) == proposed
    for label, value in rules_in_force(game, proposed):
        assert "None" not in Formatter().say(label) + Formatter().say(value)


def test_placeholders_are_plain_names_and_plurals_have_a_count():
    all_games()
    for text in TEXTS.values():
        sentence = text.english_plural if isinstance(text, Plural) else text.english
        names = {name for _, name, _, _ in string.Formatter().parse(sentence) if name is not None}
        assert all(name.isidentifier() for name in names), text.code
        assert {name for _, name, _, _ in string.Formatter().parse(text.english) if name} <= names, text.code
