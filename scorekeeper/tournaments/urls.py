from django.urls import include, path

from scorekeeper.tournaments.views import add_players, desk, money, players, public, set_ups, setup
from scorekeeper.web.pools import slow

app_name = "tournaments"

every_format = [
    path("", desk.desk, name="desk"),
    path("set-up/", setup.set_up, name="set_up"),
    path("delete/", slow(desk.delete), name="delete"),
    path("finish/", desk.FinishTournament.as_view(), name="finish"),
    path("reopen/", desk.Reopen.as_view(), name="reopen"),
    path("clock/start/", desk.StartClock.as_view(), name="clock_start"),
    path("clock/pause/", desk.PauseClock.as_view(), name="clock_pause"),
    path("clock/add/", desk.AddTime.as_view(), name="clock_add"),
    path("enter/", slow(add_players.enter), name="enter"),
    path("money/", money.overview, name="money"),
    path("money/change/", money.ChangeTerms.as_view(), name="fees"),
    path("players/", players.players, name="players"),
    path("players/check-in/", players.CheckInAll.as_view(), name="check_in_all"),
    path("players/<int:entrant>/", players.entrant, name="entrant"),
    path("players/<int:entrant>/check-in/", players.check_in, name="check_in"),
    path("players/<int:entrant>/paid/", money.pay, name="pay"),
    path("players/<int:entrant>/rename/", players.Rename.as_view(), name="rename"),
    path("players/<int:entrant>/name-pair/", players.NamePair.as_view(), name="name_pair"),
    path("players/<int:entrant>/strike-off/", players.StrikeOff.as_view(), name="strike_off"),
]

for_spectators = [
    path("", public.seating, name="public"),
    path("standings/", public.standings, name="standings"),
    path("projector/", public.projector, name="projector"),
    path("players/<int:entrant>/", public.player, name="player"),
]

urlpatterns = [
    path("desk/", desk.index, name="index"),
    path("desk/new/", setup.new, name="new"),
    path("desk/<int:pk>/", include(every_format)),
    path("desk/<int:pk>/", include("scorekeeper.tournaments.rounds.urls")),
    path("organiser/set-ups/", set_ups.index, name="set_ups"),
    path("organiser/set-ups/<int:pk>/delete/", set_ups.delete, name="delete_set_up"),
    path("e/<slug:public>/", include(for_spectators)),
]
