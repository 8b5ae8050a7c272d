from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "play"

    def ready(self) -> None:
        from campaigns.live import pages
        from play import games

        pages.notices.append(games.waiting)
