from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from campaigns import door, log
        from characters import prose
        from characters.models import Character
        from characters.sixten import actions
        from characters.step.actions import keep_wounds_in_range
        from notes import links, search

        log.namers["character"] = log.namer(Character, "name")
        links.finders["character"] = prose.shelf
        search.sources.append(prose.found_jottings)
        door.checks += [actions.keep_thresholds_in_range, keep_wounds_in_range]
