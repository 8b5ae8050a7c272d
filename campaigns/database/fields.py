from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar, cast

import msgspec
from django.db import models

T = TypeVar("T")

FORMAT = 1


class _Envelope(msgspec.Struct):
    format: int
    state: msgspec.Raw


_envelope = msgspec.json.Decoder(_Envelope)
_decoder: Callable[[Any], msgspec.json.Decoder[Any]] = cache(msgspec.json.Decoder)


class StateField(models.JSONField):
    """Rules state, stored as {"format": 1, "state": …}. Migrations see a plain JSON field."""

    def __init__(self, kind: Any, by_key: bool, **options: Any) -> None:
        self.kind, self.by_key = kind, by_key
        super().__init__(**options)

    def deconstruct(self) -> tuple[str, str, Sequence[Any], dict[str, Any]]:
        name, _, arguments, options = super().deconstruct()
        return name, "django.db.models.JSONField", arguments, options

    def clone(self) -> Any:
        return models.JSONField(**self.deconstruct()[3])

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        if value is None:
            return None
        stored = _envelope.decode(value)
        if stored.format != FORMAT:
            raise ValueError(f"{self} is in format {stored.format}; this Countup reads {FORMAT}.")
        return _decoder(self.kind).decode(stored.state)

    def get_prep_value(self, value: Any) -> Any:
        return None if value is None else {"format": FORMAT, "state": to_json(value)}

    def to_python(self, value: Any) -> Any:
        return self.from_json(value["state"]) if isinstance(value, dict) else value

    def value_to_string(self, obj: models.Model) -> Any:
        return self.get_prep_value(self.value_from_object(obj))

    def from_json(self, value: Any) -> Any:
        return None if value is None else msgspec.convert(value, self.kind, str_keys=True)


def state_field(kind: type[T], by_key: bool = False, **options: Any) -> "models.Field[T, T]":
    """With `by_key`, undo treats each value inside as a field of its own."""
    return cast("models.Field[T, T]", StateField(kind, by_key, **options))


def to_json(value: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
