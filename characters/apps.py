from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from campaigns.history import transaction, viewpoint
        from characters import search as character_search
        from characters.models import Character
        from characters.sixten import actions
        from characters.step.actions import keep_wounds_in_range
        from notes import links, search

        viewpoint.namers["character"] = viewpoint.namer(Character, "name")
        links.finders["character"] = character_search.link_targets
        search.sources.append(character_search.found_sheet_notes)
        transaction.checks += [actions.keep_thresholds_in_range, keep_wounds_in_range]
