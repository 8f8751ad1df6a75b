"""Who may do what, for every address. A new address must be added here."""

import re
from dataclasses import dataclass
from enum import IntEnum
from itertools import product

from django.urls import URLResolver, get_resolver


class Right(IntEnum):
    """Each includes those before it."""

    NONE = 0
    PUBLIC_LINK = 1
    TABLE_LINK = 2
    IN_CHARGE = 3  # the table's link in a casual match, and an organiser in a tournament
    ORGANISER = 4


GET, POST, BOTH = ("GET",), ("POST",), ("GET", "POST")

# By the right that it takes, and then by the methods that do anything: each app's names.
WHO_MAY = {
    Right.NONE: {
        GET: {
            "": "home",
            "clubs": "logo",
            "matches": "resume",
            "printing": "blank_sheet rules_summary",
            "web": "live",
        },
        POST: {"clubs": "sign_out"},
        BOTH: {"clubs": "sign_in", "matches": "join new import rules photo", "web": "language"},
    },
    Right.PUBLIC_LINK: {
        GET: {
            "exports": "page standings results season",
            "matches": "watch watch_board watch_history record",
            "printing": "match_sheet standings season",
            "seasons": "public poll evenings",
            "tournaments": "public standings projector player",
        },
    },
    Right.TABLE_LINK: {
        GET: {"matches": "table board history share"},
        POST: {
            "freezeout": "table_confirm big_blind move_back table_rebuy deal_now table_undo",
            "matches": "pad",
        },
        BOTH: {"freezeout": "out count", "matches": "adjust correct insert remove players"},
    },
    Right.IN_CHARGE: {
        POST: {"matches": "new_link rematch"},
        BOTH: {"matches": "seats join_or_leave change_rules worth end"},
    },
    Right.ORGANISER: {
        GET: {
            "": "club",
            "backups": "index download",
            "clubs": "enter actions house_rules",
            "exports": "tournament",
            "freezeout": "table",
            "players": "index player regulars duplicates",
            "printing": "desk pack",
            "seasons": "index",
            "tournaments": "index desk players entrant round table money",
        },
        POST: {
            "": "choose_address",
            "backups": "restore",
            "clubs": "casual_matches remove_organiser public_players delete_house_rules",
            "freezeout": "draw go_to confirm buy_in fix add_on rebuy no_rebuy no_add_on",
            "seasons": "delete",
            "tournaments": """delete reopen clock_start clock_pause clock_add check_in_all check_in rename
                name_pair pay
                strike_off pin discard draw redraw keep swap_in_draw publish start lock_all lock
                another_deal stop_again delete_set_up reconsider play_on""",
        },
        BOTH: {
            "clubs": "add_organiser set_password identity new_house_rules edit_house_rules",
            "exports": "import",
            "freezeout": "take_back instead write_off cancel retire undo reorder set_clock",
            "players": "person merge anonymous",
            "seasons": "new edit",
            "tournaments": """new set_up fees finish enter withdraw bring_back
                replace_partner adjust lift no_shows latecomers
                length start_early take_back key_in swap end_table undo tie dispute rescore set_ups""",
        },
    },
}

RULES = {
    f"{app}:{name}".lstrip(":"): (right, methods)
    for right, by_methods in WHO_MAY.items()
    for methods, apps in by_methods.items()
    for app, names in apps.items()
    for name in names.split()
}

PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


@dataclass(frozen=True)
class Route:
    name: str
    pattern: str

    @property
    def right(self):
        return RULES[self.name][0]

    @property
    def methods(self):
        return RULES[self.name][1]

    @property
    def blanks(self):
        """What the address needs. Each is named with the word before it, as in "desk/pk"."""
        return [
            f"{re.findall(r'[a-z-]+', PARAMETER.sub('', self.pattern[: found.start()]))[-1]}/{found[1]}"
            for found in PARAMETER.finditer(self.pattern)
        ]

    def addresses(self, values):
        """None if a value is lacking, and several if one is a list."""
        choices = [values.get(blank, []) for blank in self.blanks]
        template = "/" + PARAMETER.sub("{}", self.pattern)
        lists = (choice if isinstance(choice, list) else [choice] for choice in choices)
        return [template.format(*chosen) for chosen in product(*lists)]


def _routes(patterns, app="", prefix=""):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from _routes(each.url_patterns, each.namespace or app, f"{prefix}{each.pattern}")
        else:
            yield Route(f"{app}:{each.name}".lstrip(":"), f"{prefix}{each.pattern}")


ROUTES = list(_routes(get_resolver().url_patterns))
