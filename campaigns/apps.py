from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from campaigns import log, records  # noqa: F401
        from campaigns.models import Seat

        log.namers["seat"] = log.namer(Seat, "name")
