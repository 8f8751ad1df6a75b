from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "scorekeeper.tournaments"

    def ready(self) -> None:
        from scorekeeper.matches.hosts import HOSTS
        from scorekeeper.tournaments.formats import FORMATS
        from scorekeeper.tournaments.rounds.format import IN_ROUNDS
        from scorekeeper.tournaments.rounds.host import RoundsHost
        from scorekeeper.tournaments.rounds.tables import HOST

        FORMATS.update({format.key: format for format in IN_ROUNDS})
        HOSTS[HOST] = RoundsHost()
