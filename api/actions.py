"""Making and revoking a seat's tokens."""

from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import new_token
from api.models import MAX_TOKENS, KeptAnswer, Reach, Token, digest_of
from campaigns.history.transaction import write
from campaigns.models import Seat
from rules.errors import RuleError

PREFIX = "countup_"  # so that a scanner can tell one that has leaked


def make(seat: Seat, name: str, reach: Reach, key: str = "") -> str:
    """Gives the token, which is stored nowhere.

    It follows from the form's `key` and the server's secret, so a double tap gives the same one.
    """
    given = f"{seat.pk}:{seat.user_id}:{key or new_token()}:{reach}:{name}"
    secret = PREFIX + salted_hmac("API token", given, algorithm="sha256").hexdigest()[:48]
    if earlier := Token.objects.filter(digest=digest_of(secret)).first():
        if earlier.revoked_at:
            raise RuleError("That token has been revoked. Make a new one.")
        return secret
    with write(seat):
        if Token.of(seat.pk).count() >= MAX_TOKENS:
            raise RuleError(f"A seat has at most {MAX_TOKENS} tokens. Revoke one first.")
        values = {"seat": seat, "user_id": seat.user_id, "name": name, "reach": reach}
        Token.objects.get_or_create(values, digest=digest_of(secret))
    return secret


def revoke(seat: Seat, token: Token) -> None:
    with write(seat):
        Token.of(seat.pk).filter(pk=token.pk).update(revoked_at=timezone.now())
        KeptAnswer.objects.filter(token=token).delete()


def revoke_all(seat_id: int) -> None:
    Token.of(seat_id).update(revoked_at=timezone.now())
    KeptAnswer.objects.filter(token__seat=seat_id).delete()
