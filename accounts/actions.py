from django.contrib.auth import login
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import AccountLink, User, new_token


def with_passwords() -> QuerySet[User]:
    """Everyone but the guests."""
    return User.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).order_by("username")


def has_host() -> bool:
    return with_passwords().filter(is_superuser=True).exists()


def first_run_path() -> str | None:
    """The one-time link for the first account, for as long as there is none."""
    if has_host():
        return None
    link, _ = AccountLink.objects.get_or_create(for_host=True)
    return link.get_absolute_url()


def host_account() -> User:
    """Before the first run this is a guest, whom the one-time link turns into the host."""
    host = User.objects.filter(is_superuser=True).order_by("pk").first()
    return host or _new_guest("GM", is_superuser=True)


def user_or_guest(request: HttpRequest, name: str) -> User:
    """Whoever is signed in, or else a new guest, signed in now."""
    if isinstance(request.user, User):
        return request.user
    guest = _new_guest(name)
    login(request, guest)
    return guest


def _new_guest(name: str, is_superuser: bool = False) -> User:
    return User.objects.create(
        username=f"guest-{new_token()}",
        name=name,
        password=make_password(None),
        is_superuser=is_superuser,
    )
