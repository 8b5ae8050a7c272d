from typing import Any

from django.core.management import BaseCommand, CommandError, call_command

from archives.backups import Damaged, trial
from archives.backups.upgrading import FAILED_TRIAL


class Command(BaseCommand):
    help = "Migrates the database, then reads every row and opens the main pages."

    def handle(self, *arguments: Any, **options: Any) -> None:
        call_command("migrate", verbosity=0, skip_checks=True)
        try:
            trial.run()
        except Damaged as error:
            raise CommandError(error.args[0], returncode=FAILED_TRIAL) from None
