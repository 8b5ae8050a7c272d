from django.apps import AppConfig


class ReferenceConfig(AppConfig):
    name = "reference"

    def ready(self) -> None:
        from notes import search
        from reference.search import found_rules

        search.sources.append(found_rules)
