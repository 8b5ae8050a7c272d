from django.apps import AppConfig


class ScenesConfig(AppConfig):
    name = "scenes"

    def ready(self) -> None:
        from campaigns import door, log
        from characters import access
        from characters.actions import on_new_pc
        from notes import links, search
        from scenes import actions, masks, pages, planning, sessions
        from scenes.models import GameSession, Scene
        from scenes.sixten import dealer

        log.namers["scene"] = log.namer(Scene, "title")
        log.namers["session"] = log.namer(GameSession, "number")
        log.periods.append(sessions.periods)
        links.finders["scene"] = pages.targets
        search.sources.append(pages.found_sessions)
        access.in_view.append(masks.in_view)
        log.maskers.append(masks.worn)
        on_new_pc.append(planning.cast_in_planned_scenes)
        door.checks += [sessions.check_sessions, actions.check_open_casts, dealer.recheck]
