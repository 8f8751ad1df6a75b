from django.urls import include, path

APPS = ["web", "clubs", "backups", "matches", "tournaments", "seasons", "printing", "exports"]

urlpatterns = [path("", include(f"scorekeeper.{app}.urls")) for app in APPS]
