from django.contrib.auth.views import LogoutView
from django.urls import path

from scorekeeper.clubs import identity, signing_in, views

app_name = "clubs"
urlpatterns = [
    path("organiser/", views.club, name="club"),
    path("organiser/enter/<str:token>/", signing_in.enter, name="enter"),
    path("organiser/sign-in/", signing_in.sign_in, name="sign_in"),
    path("organiser/sign-out/", LogoutView.as_view(), name="sign_out"),
    path("organiser/casual-matches/", views.casual_matches, name="casual_matches"),
    path("organiser/add/", views.add_organiser, name="add_organiser"),
    path("organiser/<int:pk>/password/", views.set_password, name="set_password"),
    path("organiser/<int:pk>/remove/", views.remove_organiser, name="remove_organiser"),
    path("organiser/log/", views.action_log, name="actions"),
    path("organiser/name-and-logo/", identity.edit, name="identity"),
    path("organiser/public-players/", views.public_players, name="public_players"),
    path("logo/<str:stamp>.png", identity.logo, name="logo"),
]
