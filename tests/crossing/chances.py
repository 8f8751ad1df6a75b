"""How often people do each thing, so that an evening moves on and still sees every kind of write."""

# The pages that an organiser opens, by weight.
PLACES = {
    "tournaments:desk": 8,
    "tournaments:round": 3,
    "tournaments:table": 4,
    "tournaments:entrant": 4,
    "tournaments:players": 1.5,
    "tournaments:money": 6,  # if there are fees
}

# That someone who sees a button or a link takes it.
CHANCES = {
    1: """tournaments:start tournaments:reopen tournaments:stop_again tournaments:play_on freezeout:draw
        tournaments:publish tournaments:another_deal tournaments:tie""",
    0.6: """tournaments:dispute tournaments:keep tournaments:redraw tournaments:bring_back tournaments:draw
        tournaments:swap_in_draw tournaments:latecomers tournaments:lift tournaments:check_in
        tournaments:rescore tournaments:reconsider freezeout:confirm freezeout:table_confirm
        freezeout:instead freezeout:buy_in freezeout:deal_now freezeout:table_undo matches:seats
        matches:join_or_leave freezeout:big_blind freezeout:no_rebuy freezeout:no_add_on
        freezeout:rebuy freezeout:move_back tournaments:pay tournaments:fees""",
    0.35: """tournaments:key_in tournaments:end_table tournaments:undo tournaments:lock tournaments:adjust
        tournaments:start_early tournaments:clock_add tournaments:clock_start tournaments:enter freezeout:out
        freezeout:undo freezeout:reorder freezeout:count freezeout:cancel freezeout:fix""",
    0.04: """tournaments:length tournaments:clock_pause tournaments:no_shows
        matches:end freezeout:set_clock""",
    0.025: "tournaments:finish tournaments:set_up",
}
BY_KIND = {kind: chance for chance, kinds in CHANCES.items() for kind in kinds.split()}
BY_KIND |= {"matches:pad points": 0.8, "matches:pad cards": 0.5, "matches:pad misdeal": 0.4}
BY_KIND |= {"matches:pad whole deal": 0.3, "matches:pad count": 0.3, "matches:pad next deal": 0.9}
BY_KIND |= {"matches:pad undo": 0.25, "matches:pad redo": 1}


def chance_of(kind):
    return BY_KIND.get(kind, 0.15)
