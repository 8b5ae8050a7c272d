from django.apps import AppConfig


class ScenesConfig(AppConfig):
    name = "scenes"

    def ready(self) -> None:
        from campaigns import door, log
        from scenes import actions
        from scenes.models import Scene
        from scenes.sixten import dealer

        log.namers["scene"] = log.namer(Scene, "title")
        door.checks += [actions.check_open_casts, dealer.recheck]
