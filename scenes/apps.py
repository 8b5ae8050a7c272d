from django.apps import AppConfig


class ScenesConfig(AppConfig):
    name = "scenes"

    def ready(self) -> None:
        from campaigns.history import log, transaction, viewpoint
        from characters import access
        from characters.actions import on_new_pc
        from notes import links, search
        from scenes import games, visibility
        from scenes import search as scene_search
        from scenes.actions import planning, playing, sessions
        from scenes.models import GameSession, Scene

        viewpoint.namers["scene"] = viewpoint.namer(Scene, "title")
        viewpoint.namers["session"] = viewpoint.namer(GameSession, "number")
        log.periods.append(sessions.periods)
        links.finders["scene"] = scene_search.link_targets
        search.sources.append(scene_search.found_sessions)
        access.in_view.append(visibility.in_view)
        access.on_show.append(visibility.is_on_show)
        viewpoint.maskers.append(visibility.masks_of)
        on_new_pc.append(planning.cast_in_planned_scenes)
        transaction.checks += [sessions.check_sessions, playing.check_open_casts, games.recheck]
