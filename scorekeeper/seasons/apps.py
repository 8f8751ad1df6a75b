from django.apps import AppConfig
from django.db.models.signals import post_save


class SeasonsConfig(AppConfig):
    name = "scorekeeper.seasons"

    def ready(self) -> None:
        from scorekeeper.seasons.players import feats

        post_save.connect(feats.follow, sender="matches.Match")
