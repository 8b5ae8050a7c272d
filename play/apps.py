from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "play"

    def ready(self) -> None:
        from campaigns.live import pages
        from play import first_steps, games

        pages.notices += [games.waiting, first_steps.lead_on]
