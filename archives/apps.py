from django.apps import AppConfig


class ArchivesConfig(AppConfig):
    name = "archives"

    def ready(self) -> None:
        from archives import views
        from campaigns.live import pages

        pages.notices.append(views.notices)
