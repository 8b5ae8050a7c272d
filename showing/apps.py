from django.apps import AppConfig


class ShowingConfig(AppConfig):
    name = "showing"
