from django.urls import path

from scorekeeper.seasons.views import house_rules, players, public, regulars, seasons, set_ups

app_name = "seasons"
urlpatterns = [
    path("season/<str:token>/", public.table, name="public"),
    path("season/<str:token>/poll/", public.poll, name="poll"),
    path("season/<str:token>/<int:pk>/", public.evenings, name="evenings"),
    path("players/", players.index, name="players"),
    path("players/<int:pk>/", players.player, name="player"),
    path("organiser/seasons/", seasons.index, name="index"),
    path("organiser/seasons/new/", seasons.edit, name="new"),
    path("organiser/seasons/<int:pk>/", seasons.edit, name="edit"),
    path("organiser/seasons/<int:pk>/tournaments/", seasons.choose_tournaments, name="tournaments"),
    path("organiser/seasons/<int:pk>/delete/", seasons.delete, name="delete"),
    path("organiser/regulars/", regulars.index, name="regulars"),
    path("organiser/regulars/<int:pk>/", regulars.person, name="person"),
    path("organiser/regulars/<int:pk>/duplicates/", regulars.duplicates, name="duplicates"),
    path("organiser/regulars/<int:pk>/merge/", regulars.merge, name="merge"),
    path("organiser/regulars/<int:pk>/anonymous/", regulars.anonymous, name="anonymous"),
    path("organiser/house-rules/", house_rules.index, name="house_rules"),
    path("organiser/house-rules/<str:key>/", house_rules.edit, name="new_house_rules"),
    path("organiser/house-rules/<str:key>/<int:pk>/", house_rules.edit, name="edit_house_rules"),
    path("organiser/house-rules/<str:key>/<int:pk>/delete/", house_rules.delete, name="delete_house_rules"),
    path("organiser/set-ups/", set_ups.index, name="set_ups"),
    path("organiser/set-ups/<int:pk>/delete/", set_ups.delete, name="delete_set_up"),
]
