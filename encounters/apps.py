from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "encounters"

    def ready(self) -> None:
        from campaigns.history import transaction
        from encounters import actions

        transaction.checks.append(actions.check_running)
