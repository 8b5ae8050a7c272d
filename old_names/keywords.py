"""Keeps an argument's released name working after it has been renamed."""

import warnings
from collections.abc import Callable
from functools import wraps
from types import ModuleType
from typing import Any


def _translating(function: Callable[..., Any], new_names: dict[str, str]) -> Callable[..., Any]:
    @wraps(function)
    def translated(*arguments: Any, **keywords: Any) -> Any:
        for old in new_names.keys() & keywords.keys():
            message = f"The argument {old} is now {new_names[old]}."
            warnings.warn(message, DeprecationWarning, stacklevel=2)
            keywords[new_names[old]] = keywords.pop(old)
        return function(*arguments, **keywords)

    translated.old_keywords = new_names  # type: ignore[attr-defined]
    return translated


def accept_old_keywords(module: ModuleType, path: str, new_names: dict[str, str]) -> None:
    """`path` names a function of the module, or a method as `Class.method`."""
    class_name, _, name = path.rpartition(".")
    owner = getattr(module, class_name) if class_name else module
    function = vars(owner)[name]
    if isinstance(function, classmethod):
        setattr(owner, name, classmethod(_translating(function.__func__, new_names)))
    else:
        setattr(owner, name, _translating(function, new_names))
