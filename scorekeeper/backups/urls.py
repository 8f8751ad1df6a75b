from django.urls import path

from scorekeeper.backups import views

app_name = "backups"
urlpatterns = [
    path("organiser/backups/", views.index, name="index"),
    path("organiser/backups/download/", views.download, name="download"),
    path("organiser/backups/restore/", views.restore, name="restore"),
]
