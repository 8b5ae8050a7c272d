import secrets

from django.contrib.auth import models as auth
from django.db import models
from django.urls import reverse
from django.utils import timezone

NAME_LENGTH = 80


def new_token() -> str:
    """128 random bits."""
    return secrets.token_urlsafe(16)


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Phones capitalise the first letter unasked."""
        return self.filter(username=username).first() or self.get(username__iexact=username)


class User(auth.AbstractUser):
    """The host is the superuser. A guest has a made-up username and no password."""

    name = models.CharField("your name", max_length=NAME_LENGTH)
    is_gm = models.BooleanField(default=False)

    objects = UserManager()  # type: ignore[misc]

    REQUIRED_FIELDS = ["name"]

    class Meta:
        db_table = "accounts_user"
        verbose_name = "user"
        verbose_name_plural = "users"

    def __str__(self) -> str:
        return self.name or self.username

    @property
    def is_guest(self) -> bool:
        return not self.has_usable_password()

    @property
    def may_run_campaigns(self) -> bool:
        return self.is_gm or self.is_superuser


class AccountLink(models.Model):
    """A link that makes an account: the host's, or another GM's."""

    token = models.CharField(max_length=22, unique=True, default=new_token)
    for_host = models.BooleanField(default=False)
    public = models.BooleanField(default=False)  # open registration: on show, and never used up

    class Meta:
        db_table = "accounts_accountlink"

    def __str__(self) -> str:
        return "Link for the host" if self.for_host else "Link for a GM"

    def get_absolute_url(self) -> str:
        return reverse("welcome", args=[self.token])


class Strike(models.Model):
    """One try that counts against a limit."""

    purpose = models.CharField(max_length=20)
    address = models.CharField(max_length=50)
    name = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        db_table = "accounts_strike"

    def __str__(self) -> str:
        return f"{self.purpose} from {self.address}"
