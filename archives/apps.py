from django.apps import AppConfig


class ArchivesConfig(AppConfig):
    name = "archives"

    def ready(self) -> None:
        from archives.views import characters
        from campaigns.live import pages

        pages.notices.append(characters.notices)
