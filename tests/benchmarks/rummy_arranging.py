"""How long it takes to arrange a table with all 52 cards laid, and to find its first question.

Each rule variant starts from tables of real melds and climbs towards the slowest one that it can
find, possible or not, by handing cards to other seats.
"""

import random
import statistics
import time
from itertools import product

from games.rummy.arranging import _possible, arrange
from games.rummy.entries import Laid
from games.rummy.layout import Layout
from games.rummy.rules import RummyRules

STEPS = 150


def seconds(rules, layers):
    entries = [Laid(seat, tuple(c for c in layers if layers[c] == seat)) for seat in set(layers.values())]
    arrange.cache_clear()
    _possible.cache_clear()
    start = time.process_time()
    arrange(Layout(rules, tuple(entries)))
    return time.process_time() - start


def hand_over(rng, rules, layers, seats):
    """Give one seat a card, a run or a set."""
    at = rng.randrange(52)
    rank = [card for card in rules.cards if card.rank == rules.cards[at].rank]
    cards = rng.choice([rules.cards[at : at + 1], rules.cards[at : at + 3], rng.sample(rank, 3)])
    return layers | dict.fromkeys(cards, rng.randrange(seats))


def climb(rng, rules, seats):
    layers = dict.fromkeys(rules.cards, 0)
    for _ in range(rng.choice([0, 10, 40])):
        layers = hand_over(rng, rules, layers, seats)
    slowest = 0.0
    for _ in range(STEPS):
        other = hand_over(rng, rules, layers, seats)
        yield (took := seconds(rules, other))
        if took > slowest:
            layers, slowest = other, took


def main():
    rng = random.Random(1)
    for scores, wrap in product(("layer", "owner"), (False, True)):
        rules = RummyRules(deck=52, wrap=wrap, lay_off_scores=scores)
        times = [took for seats in (2, 3, 4, 6) for took in climb(rng, rules, seats)]
        median, worst = 1000 * statistics.median(times), 1000 * max(times)
        print(f"{scores}, wrap {wrap}: {len(times)} tables, median {median:.0f} ms, worst {worst:.0f} ms")


if __name__ == "__main__":
    main()
