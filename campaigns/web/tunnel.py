"""The address of a tunnel to this server, which the host sets while it runs.

It belongs to this computer and to no campaign, so it is a file in the data folder.
"""

from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import salted_hmac
from django.utils.encoding import punycode

from campaigns.web.view_as import Handler
from rules.errors import RuleError

EXAMPLE = "https://three-odd-words.trycloudflare.com"
USUAL_PORTS = {"http": 80, "https": 443}


def _file() -> Path:
    path: Path = settings.DATA_DIR / "tunnel-address"
    return path


def saved() -> str:
    """Nothing, while the server has an address of its own."""
    if settings.PUBLIC_URL:
        return ""
    try:
        return origin_in(_file().read_text(errors="replace"))
    except (OSError, RuleError):
        return ""


def save(origin: str) -> None:
    _file().write_text(origin)


def forget() -> None:
    _file().unlink(missing_ok=True)


def origin_in(typed: str) -> str:
    """As a browser would write it. The tunnel's program prints it between bars."""
    address = typed.strip(" \t\r\n|").lower()
    address = address if "://" in address else f"https://{address}"
    try:
        URLValidator(schemes=list(USUAL_PORTS))(address)
        parts = urlsplit(address)
        port = "" if parts.port in (None, USUAL_PORTS[parts.scheme]) else f":{parts.port}"
        host = punycode(parts.hostname or "")
    except (ValidationError, ValueError):
        raise RuleError(f"That is no web address. It looks like {EXAMPLE}.", "address") from None
    if parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc:
        raise RuleError(f"Give only the start of the address, as in {EXAMPLE}.", "address")
    return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{port}"


def proof() -> str:
    """What only this Countup answers to a browser that tries the tunnel."""
    return salted_hmac("tunnel", "proof", algorithm="sha256").hexdigest()[:16]


def middleware(get_response: Handler) -> Handler:
    """A tunnel may hide its own name or its HTTPS, and its forms would then look forged.

    `CSRF_TRUSTED_ORIGINS` is read only at the start. The CSRF token is still checked.
    """

    def trusting(request: HttpRequest) -> HttpResponseBase:
        if origin := request.META.get("HTTP_ORIGIN"):
            own = f"{request.scheme}://{request.get_host()}"
            if origin != own and origin == saved():
                request.META["HTTP_ORIGIN"] = own
        return get_response(request)

    return trusting
