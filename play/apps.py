from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "play"

    def ready(self) -> None:
        from campaigns.live import pages
        from play import notices

        pages.notices.append(notices.calls_to_play)
