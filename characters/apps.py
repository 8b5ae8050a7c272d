from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from campaigns import door, log
        from characters.models import Character
        from characters.sixten import actions

        log.namers["character"] = log.namer(Character, "name")
        door.checks.append(actions.keep_thresholds_in_range)
