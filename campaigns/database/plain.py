"""Plain data as bytes, which are equal only if the data is. A model's row is refused."""

import msgspec
from django.utils.safestring import SafeString


def _safe_text(value: object) -> object:
    """Markup is never taken for the same text unescaped."""
    if isinstance(value, SafeString):
        return msgspec.msgpack.Ext(1, value.encode())
    raise TypeError(f"What is remembered takes plain data, and {type(value).__name__} is not.")


encode = msgspec.msgpack.Encoder(enc_hook=_safe_text).encode
