from django.apps import AppConfig


class ScenesConfig(AppConfig):
    name = "scenes"

    def ready(self) -> None:
        from campaigns import door, log
        from characters.actions import on_new_pc
        from scenes import actions, masks
        from scenes.models import Scene
        from scenes.sixten import dealer

        log.namers["scene"] = log.namer(Scene, "title")
        log.maskers.append(masks.worn)
        on_new_pc.append(actions.cast_in_planned_scenes)
        door.checks += [actions.check_open_casts, dealer.recheck]
