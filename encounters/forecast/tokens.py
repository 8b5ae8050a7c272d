"""Work that travels in the page, signed, so that nothing is stored and nothing can be forged."""

from typing import TypeVar

import msgspec
from django.core import signing

from rules.errors import RuleError
from rules.state import State
from scenes.models import Scene

SALT = "forecast"

S = TypeVar("S", bound=State)


def signed(state: State, scene: Scene) -> str:
    text = msgspec.json.encode(state).decode()
    return signing.dumps(text, salt=_salt(type(state), scene), compress=True)


def unsigned(token: str, kind: type[S], scene: Scene, refusal: str) -> S:
    """A token from before an upgrade may hold state of another shape."""
    try:
        return msgspec.json.decode(signing.loads(token, salt=_salt(kind, scene)), type=kind)
    except (signing.BadSignature, msgspec.ValidationError):
        raise RuleError(refusal) from None


def _salt(kind: type[State], scene: Scene) -> str:
    """A token serves only for what it is, and only in its own scene."""
    return f"{SALT} {kind.__name__} {scene.pk}"
