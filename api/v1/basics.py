"""What the operations share: who is asking, pages, the types of fields, and errors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from django import forms
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from pydantic_core import PydanticCustomError

from api.callers import caller_of
from campaigns.access import PEOPLE
from campaigns.forms import NameField
from campaigns.models import Role, Seat
from rules.errors import RuleError

T = TypeVar("T")

LARGEST_ID = 2**53
PAGE_LENGTH = 50
LONGEST_PAGE = 200


def _without_nul(text: str) -> str:
    if "\0" in text:
        raise PydanticCustomError("nul", "It has a NUL character")
    return text


Id = Annotated[int, Field(ge=1, le=LARGEST_ID)]
Words = Annotated[str, Field(max_length=2000), AfterValidator(_without_nul)]
LongText = Annotated[str, Field(max_length=100_000), AfterValidator(_without_nul)]


class Body(BaseModel):
    """A field that is misspelt or of the wrong type is refused, and never guessed at."""

    model_config = ConfigDict(extra="forbid", strict=True)


class Paging(BaseModel):
    limit: int = Field(PAGE_LENGTH, ge=1, le=LONGEST_PAGE)
    offset: int = Field(0, ge=0, le=1_000_000)


class PageOf(BaseModel, Generic[T]):
    items: list[T]
    count: int = Field(description="How many there are on all pages")
    next_offset: int | None = Field(description="Of the next page, if there is one")


@dataclass(frozen=True)
class Refusal:
    """`message` names the cause, and `field` the part of the request that is at fault."""

    message: str
    field: str | None = None


def answers(shape: Any, status: int = 200) -> dict[Any, Any]:
    return {status: shape, frozenset({400, 401, 403, 404, 409, 413, 422, 429, 503, 507}): Refusal}


def seat_for(request: HttpRequest, campaign_id: int, roles: tuple[Role, ...] = PEOPLE) -> Seat:
    return caller_of(request).seat(campaign_id, roles)


def paged(
    rows: "QuerySet[Any] | Sequence[Any]", paging: Paging, shape: Callable[[list[Any]], list[Any]]
) -> dict[str, Any]:
    """`shape` gets the whole page, so that it can load what it needs in one go."""
    count = rows.count() if isinstance(rows, QuerySet) else len(rows)
    end = paging.offset + paging.limit
    items = shape(list(rows[paging.offset : end]))
    return {"items": items, "count": count, "next_offset": end if end < count else None}


def one_of(rows: QuerySet[Any], pk: int, noun: str) -> Any:
    """What is secret gets the same answer as what is not there."""
    found = rows.filter(pk=pk).first()
    if found is None:
        raise Http404(f"There is no such {noun}.")
    return found


def as_a_form_would(field: forms.Field, value: Any, name: str) -> Any:
    try:
        return field.clean(value)
    except forms.ValidationError as error:
        raise RuleError(error.messages[0], name) from None


def line(value: str, name: str, **options: Any) -> str:
    return str(as_a_form_would(NameField(**options), value, name))
