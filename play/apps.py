from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "play"

    def ready(self) -> None:
        from campaigns.live import pages
        from play import notices

        pages.notices += [
            notices.calls_to_play,
            notices.consequences,
            notices.open_rolls,
            notices.proposals,
        ]
