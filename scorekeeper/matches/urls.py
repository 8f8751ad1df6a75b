from django.urls import include, path

from scorekeeper.matches.views import (
    change_rules,
    corrections,
    invite,
    join,
    new_match,
    pad,
    photo,
    players,
    rules,
    stacks,
    table,
    worth,
)
from scorekeeper.web.pools import at_table, slow

app_name = "matches"

for_players = [
    path("", table.table, name="table"),
    path("board/", at_table(table.poll), name="board"),
    path("history/", table.history, name="history"),
    path("pad/", at_table(pad.pad), name="pad"),
    path("share/", invite.share, name="share"),
    path("new-link/", invite.new_link, name="new_link"),
    path("rematch/", new_match.rematch, name="rematch"),
    path("adjust/", corrections.AdjustTotal.as_view(), name="adjust"),
    path("correct/<int:step>/", corrections.CorrectDeal.as_view(), name="correct"),
    path("insert/<int:step>/", corrections.InsertDeal.as_view(), name="insert"),
    path("remove/<int:step>/", corrections.RemoveStep.as_view(), name="remove"),
    path("players/", players.EditPlayers.as_view(), name="players"),
    path("join-or-leave/", players.JoinOrLeave.as_view(), name="join_or_leave"),
    path("seats/", stacks.SeatsAndChips.as_view(), name="seats"),
    path("rules/", change_rules.EditRules.as_view(), name="change_rules"),
    path("worth/", worth.SetWorth.as_view(), name="worth"),
    path("end/", stacks.EndMatch.as_view(), name="end"),
]

for_spectators = [
    path("", table.table, name="watch"),
    path("board/", at_table(table.poll), name="watch_board"),
    path("history/", table.history, name="watch_history"),
    path("record.json", table.record, name="record"),
]

urlpatterns = [
    path("join/", join.join, name="join"),
    path("new/", new_match.new, name="new"),
    path("import/", slow(new_match.import_), name="import"),
    path("rules/<slug:key>/", rules.rules, name="rules"),
    path("rules/<slug:key>/photo/", photo.photo, name="photo"),
    path("t/", join.resume, name="resume"),
    path("t/<slug:token>/", include(for_players)),
    path("watch/<slug:public>/", include(for_spectators)),
]
