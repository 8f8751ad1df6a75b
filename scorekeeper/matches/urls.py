from django.urls import include, path

from scorekeeper.matches.views import home, mending, pad, rules, seating, starting, table

app_name = "matches"

for_players = [
    path("", table.table, name="table"),
    path("board/", table.poll, name="board"),
    path("history/", table.history, name="history"),
    path("pad/", pad.pad, name="pad"),
    path("share/", table.share, name="share"),
    path("new-link/", table.new_link, name="new_link"),
    path("rematch/", starting.rematch, name="rematch"),
    path("adjust/", mending.AdjustTotal.as_view(), name="adjust"),
    path("correct/<int:step>/", mending.CorrectDeal.as_view(), name="correct"),
    path("insert/<int:step>/", mending.InsertDeal.as_view(), name="insert"),
    path("remove/<int:step>/", mending.RemoveStep.as_view(), name="remove"),
    path("players/", seating.EditPlayers.as_view(), name="players"),
    path("seats/", seating.ComeAndGo.as_view(), name="seats"),
    path("rules/", seating.EditRules.as_view(), name="change_rules"),
    path("end/", seating.EndMatch.as_view(), name="end"),
]

for_spectators = [
    path("", table.table, name="watch"),
    path("board/", table.poll, name="watch_board"),
    path("history/", table.history, name="watch_history"),
    path("record.json", table.record, name="record"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("join/", home.join, name="join"),
    path("new/", starting.new, name="new"),
    path("import/", starting.import_, name="import"),
    path("rules/<slug:key>/", rules.rules, name="rules"),
    path("t/<slug:token>/", include(for_players)),
    path("watch/<slug:public>/", include(for_spectators)),
]
