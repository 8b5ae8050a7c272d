from django.apps import AppConfig


class CountupConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from config import assembly  # which imports models, and so has to wait until now

        assembly.install_games()
        assembly.fill_extensions()
