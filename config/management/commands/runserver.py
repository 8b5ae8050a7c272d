import os
from typing import Any

from django.core.management.commands import runserver
from django.db import connections
from django.utils import autoreload

from accounts.actions import first_run_path
from config import server


class Command(runserver.Command):
    help = "Starts a development server. It is uvicorn, because live updates need ASGI."
    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        if not options["skip_checks"]:
            self.check(display_num_errors=True)
        self.check_migrations()
        try:
            listener = server.listen(self.addr, int(self.port))
        except server.CannotListen as error:
            self.stderr.write(str(error).replace(" with --port", ""))
            os._exit(1)  # sys.exit would end only the reloader's thread
        origin = f"http://{self.addr}:{listener.getsockname()[1]}"
        self.stdout.write(f"Starting development server at {origin}/")
        if "accounts_user" in connections["default"].introspection.table_names():
            self.stdout.write(f"Sign in at {origin}{first_run_path() or '/'}")
        connections.close_all()
        server.Server(self.stdout.flush, access_log=True).run([listener])
