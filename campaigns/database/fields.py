from collections.abc import Callable, Sequence
from functools import cache, reduce
from operator import or_
from typing import Any, TypeVar, cast, get_args

import msgspec
from django.db import models

from campaigns import games
from campaigns.games import GameSystem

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
        self._kind = kind
        self.by_key = by_key
        super().__init__(**options)

    @property
    def kind(self) -> Any:
        return self._kind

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
        return self.decode(stored.state)

    def decode(self, state: msgspec.Raw) -> Any:
        return _decoder(self.kind).decode(state)

    def get_prep_value(self, value: Any) -> Any:
        return None if value is None else {"format": FORMAT, "state": to_json(value)}

    def to_python(self, value: Any) -> Any:
        return self.from_json(value["state"]) if isinstance(value, dict) else value

    def value_to_string(self, obj: models.Model) -> Any:
        return self.get_prep_value(self.value_from_object(obj))

    def from_json(self, value: Any) -> Any:
        return None if value is None else msgspec.convert(value, self.kind, str_keys=True)


class _Tagged(msgspec.Struct):
    kind: str | None = None


@cache
def _by_tag(
    type_of: Callable[[GameSystem], Any], installed: tuple[GameSystem, ...]
) -> tuple[Any, Any]:
    """The union of the games' tagged structs, and the one struct that may have no tag."""
    types = [type_of(game) for game in installed]
    structs = dict.fromkeys(struct for each in types for struct in get_args(each) or [each])
    tagged = [each for each in structs if each.__struct_config__.tag]
    untagged = [each for each in structs if each not in tagged]
    assert len(untagged) <= 1, f"{untagged} cannot be told apart. Tag them in a `kind` field."
    union = reduce(or_, tagged)
    return union, untagged[0] if untagged else union


class GameStateField(StateField):
    """Holds whichever struct the row's game uses, told from the others by its tag, `kind`."""

    def __init__(self, type_of: Callable[[GameSystem], Any], by_key: bool, **options: Any) -> None:
        self.type_of = type_of
        super().__init__(None, by_key, **options)

    def _type(self, is_tagged: bool) -> Any:
        tagged, untagged = _by_tag(self.type_of, tuple(games.installed.values()))
        return tagged if is_tagged else untagged

    @property
    def kind(self) -> Any:
        return self._type(is_tagged=False)

    def decode(self, state: msgspec.Raw) -> Any:
        is_tagged = _decoder(_Tagged).decode(state).kind is not None
        return _decoder(self._type(is_tagged)).decode(state)

    def from_json(self, value: Any) -> Any:
        is_tagged = isinstance(value, dict) and "kind" in value
        return msgspec.convert(value, self._type(is_tagged), str_keys=True)


def state_field(kind: type[T], by_key: bool = False, **options: Any) -> "models.Field[T, T]":
    """With `by_key`, undo treats each value inside as a field of its own."""
    return cast("models.Field[T, T]", StateField(kind, by_key, **options))


def to_json(value: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
