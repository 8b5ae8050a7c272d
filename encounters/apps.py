from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "encounters"

    def ready(self) -> None:
        from campaigns import door
        from encounters import actions

        door.checks.append(actions.check_running)
