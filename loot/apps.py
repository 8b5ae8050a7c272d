from django.apps import AppConfig


class LootConfig(AppConfig):
    name = "loot"
