from django.apps import AppConfig


class ScenesConfig(AppConfig):
    name = "scenes"

    def ready(self) -> None:
        from campaigns import door, log
        from characters import access
        from characters.actions import on_new_pc
        from notes import links, search
        from scenes import actions, games, masks, pages, planning, sessions
        from scenes.models import GameSession, Scene

        log.namers["scene"] = log.namer(Scene, "title")
        log.namers["session"] = log.namer(GameSession, "number")
        log.periods.append(sessions.periods)
        links.finders["scene"] = pages.shelf
        search.sources.append(pages.found_sessions)
        access.in_view.append(masks.in_view)
        access.on_show.append(masks.is_on_show)
        log.maskers.append(masks.worn)
        on_new_pc.append(planning.cast_in_planned_scenes)
        door.checks += [sessions.check_sessions, actions.check_open_casts, games.recheck]
