"""How large a request may be. Django spools all of it to disk before any view can refuse it."""

import json
import re
from dataclasses import dataclass
from typing import Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.http import HttpRequest, parse_cookie
from django.urls import reverse

from accounts.models import User
from archives.importing import TOO_LARGE_TO_UPLOAD, UPLOAD_MEGABYTES
from archives.vaults import files as vault_files

MEGABYTES = 200
WRAPPING = 10  # megabytes more, for the rest of the form


@dataclass(frozen=True)
class Limit:
    megabytes: int
    refusal: str

    @property
    def size(self) -> int:
        return (self.megabytes + WRAPPING) * 2**20

    @property
    def answer(self) -> bytes:
        return json.dumps({"message": self.refusal}).encode()


USUAL = Limit(MEGABYTES, f"That is over the limit of {MEGABYTES} MB.")
ARCHIVE = Limit(UPLOAD_MEGABYTES, TOO_LARGE_TO_UPLOAD)
VAULT = Limit(vault_files.MAX_MEGABYTES, vault_files.TOO_LARGE)
STRANGERS_ARCHIVE = Limit(MEGABYTES, f"Sign in as a GM to send more than {MEGABYTES} MB.")


async def limit_for(scope: Any, length: int) -> Limit:
    """Only a GM's archive or vault may be larger than usual."""
    if length <= USUAL.size:
        return USUAL
    is_vault = re.sub(r"/\d+/", "/0/", scope["path"]) == reverse("import_notes", args=[0])
    if not is_vault and scope["path"] != reverse("import_campaign"):
        return USUAL
    cookies = b"; ".join(value for name, value in scope["headers"] if name == b"cookie")
    is_gm = await sync_to_async(_is_gm, thread_sensitive=False)(cookies.decode("latin-1"))
    if not is_gm:
        return STRANGERS_ARCHIVE
    return VAULT if is_vault else ARCHIVE


def _is_gm(cookies: str) -> bool:
    request = HttpRequest()
    request.session = SessionStore(parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME))
    try:
        user = get_user(request)
    finally:
        connection.close()
    return isinstance(user, User) and user.may_run_campaigns
