"""Everything that scores, with its name and its value, and the rules that a match may change."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from games.decoding import excerpt
from games.limits import Amount, Positive
from games.messages import Text, Unreadable
from games.table import Rules

UNKNOWN_VALUE = Text("briscan.unknown_value", "Briscan has no value {value}. Its values are {known}.")


@dataclass(frozen=True)
class Score:
    key: str  # in the rule `values`
    default: int
    name: Text
    french: str


def _score(key: str, default: int, name: str, french: str = "") -> Score:
    return Score(key, default, Text(f"briscan.score.{key}", name), french)


SEQUENCES = (
    _score("tierce_A", 60, "Tierce to the ace"),
    _score("quart_A", 100, "Quart to the ace"),
    _score("quint_A", 200, "Quint to the ace"),
    _score("tierce_K", 50, "Tierce to the king"),
    _score("quart_K", 80, "Quart to the king"),
    _score("quint_K", 150, "Quint to the king"),
    _score("tierce_Q", 40, "Tierce to the queen"),
    _score("quart_Q", 60, "Quart to the queen"),
    _score("quint_Q", 100, "Quint to the queen"),
    _score("tierce_J", 40, "Tierce to the jack"),
    _score("quart_J", 40, "Quart to the jack"),
    _score("quint_J", 50, "Quint to the jack"),
    _score("tierce_T", 20, "Tierce to the ten"),
    _score("quart_T", 30, "Quart to the ten"),
    _score("tierce_9", 10, "Tierce to the nine"),
)
COMBINATIONS = (
    _score("four_A", 150, "Four aces", "carré d’as"),
    _score("four_T", 100, "Four tens", "carré de dix"),
    _score("four_K", 80, "Four kings", "carré de rois"),
    _score("four_Q", 60, "Four queens", "carré de dames"),
    _score("four_J", 40, "Four jacks", "carré de valets"),
    _score("marriage", 20, "Marriage", "mariage"),
    _score("trump_marriage", 40, "Marriage in trumps", "mariage d’atout"),
    _score("courts", 20, "Five courts", "cinq figures"),
    _score("courts_again", 10, "Five courts again"),
    _score("blanks", 10, "Five blanks", "cartes blanches"),
    _score("blanks_again", 10, "Five blanks again"),
    _score("trump_ace", 30, "Ace of trumps", "as d’atout"),
    _score("five_trumps", 30, "Five trumps", "cinq atouts"),
)
BONUSES = (
    _score("turn_up", 20, "Turning up an ace, ten or court", "la retourne"),
    _score("last_stock", 10, "Last card of the stock"),
    _score("last_five", 20, "All the last five tricks"),
    _score("most_tricks", 10, "Most tricks"),
)
SCORES = {score.key: score for score in SEQUENCES + COMBINATIONS + BONUSES}


@dataclass(frozen=True, kw_only=True)
class BriscanRules(Rules):
    target: Positive | None = 600
    values: Mapping[str, Amount] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # A match keeps every value, so that a later change of default cannot rescore it.
        defaults = {key: score.default for key, score in SCORES.items()}
        object.__setattr__(self, "values", {**defaults, **self.values})

    def check(self, seats: int | None) -> None:
        for key in self.values:
            if key not in SCORES:
                raise Unreadable(UNKNOWN_VALUE(value=excerpt(key), known=list(SCORES)))
