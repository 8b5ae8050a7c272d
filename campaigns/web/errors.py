"""Answers for what no view handles: too many tries, and trouble with storage."""

import errno
import logging
import sqlite3

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from accounts.throttle import TooMany

DISK_FULL = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)
POSTGRESQL_DISK_FAULTS = ("53100", "58030")  # disk_full and io_error
DATABASE_FAULTS = (OperationalError, InterfaceError, sqlite3.OperationalError)

logger = logging.getLogger(__name__)


def is_for_a_script(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers or "json" in request.headers.get("Accept", "")


def _is_the_disks_fault(error: Exception) -> bool:
    """By its code, since PostgreSQL words its messages in the server's language."""
    cause = error if isinstance(error, sqlite3.Error) else error.__cause__
    if isinstance(cause, sqlite3.Error):
        primary_code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        return primary_code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
    return getattr(cause, "sqlstate", None) in POSTGRESQL_DISK_FAULTS


def storage_fault(error: Exception) -> tuple[int, str]:
    logger.error("The database or its disk failed: %s", error)
    if isinstance(error, OSError) or _is_the_disks_fault(error):
        return (
            507,
            "Not saved: the server’s disk is full, or failing. Everything before this is safe.",
        )
    return 503, "The database did not answer, so that may not have gone through. Try again."


class ErrorResponseMiddleware(MiddlewareMixin):
    """Too many tries, and trouble with storage, each said plainly and without the database."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, TooMany):
            response = refusal(request, 429, str(error))
            response["Retry-After"] = str(60 * error.minutes)
            return response
        is_disk_full = isinstance(error, OSError) and error.errno in DISK_FULL
        if is_disk_full or isinstance(error, DATABASE_FAULTS):
            return refusal(request, *storage_fault(error))
        return None


def refusal(request: HttpRequest, status: int, message: str) -> HttpResponse:
    if is_for_a_script(request):
        return JsonResponse({"message": message}, status=status)
    back = request.get_full_path() if request.method == "POST" else "/"
    page = render_to_string("refused.html", {"message": message, "back": back})
    return HttpResponse(page, status=status)
