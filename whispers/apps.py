from django.apps import AppConfig


class WhispersConfig(AppConfig):
    name = "whispers"
