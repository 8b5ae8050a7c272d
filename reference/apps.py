from django.apps import AppConfig


class ReferenceConfig(AppConfig):
    name = "reference"

    def ready(self) -> None:
        from notes import search
        from reference import views

        search.sources.append(views.found_rules)
