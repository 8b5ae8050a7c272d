"""Keeps what has moved or been renamed importable under its old name, with a DeprecationWarning.

Every package imports this one, which installs the import hook. `table.py` says what went where.
"""

import sys
import warnings
from collections import defaultdict
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from old_names.keywords import accept_old_keywords
from old_names.table import MOVED, RENAMED_ARGUMENTS

_LOST_A_NAME = {old.partition(":")[0] for old in MOVED if ":" in old}
_replaced: dict[str, list[Any]] = defaultdict(list)  # values that were set over, by new name


def _warn(old: str, new: str) -> None:
    message = f"{old} is now {new}.".replace(":", ".")
    warnings.warn(message, DeprecationWarning, stacklevel=3)


def _new_name(module: str, name: str) -> str | None:
    if listed := MOVED.get(f"{module}:{name}"):
        return listed
    if module in MOVED and not name.startswith("__"):
        return f"{MOVED[module]}:{name}"
    return None


def _owner_and_name(new: str) -> tuple[ModuleType, str]:
    module, _, name = new.partition(":")
    return import_module(module), name


def _all_names(module: ModuleType) -> list[str]:
    prefix = f"{module.__name__}:"
    names = {old.removeprefix(prefix) for old in MOVED if old.startswith(prefix)}
    if module.__name__ in MOVED:
        names.update(vars(import_module(MOVED[module.__name__])))
    return sorted(names.union(vars(module)))


class _Forwarding(ModuleType):
    """A module whose old names are read and set wherever they are now."""

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return [each for each in _all_names(self) if not each.startswith("_")]
        new = _new_name(self.__name__, name)
        if new is None:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        value = getattr(*_owner_and_name(new))
        _warn(f"{self.__name__}:{name}", new)
        return value

    def __setattr__(self, name: str, value: Any) -> None:
        if new := _new_name(self.__name__, name):
            _replaced[new].append(getattr(*_owner_and_name(new)))
            setattr(*_owner_and_name(new), value)
        else:
            super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        """This is how mock.patch and its like take back what they have set."""
        new = _new_name(self.__name__, name)
        if new and _replaced[new]:
            setattr(*_owner_and_name(new), _replaced[new].pop())
        else:
            super().__delattr__(name)

    def __dir__(self) -> list[str]:
        """A module that still exists lists only what it holds, so walking it gives no warning."""
        return _all_names(self) if self.__name__ in MOVED else list(vars(self))


class _MovedModuleLoader(Loader):
    def exec_module(self, module: ModuleType) -> None:
        _warn(module.__name__, MOVED[module.__name__])
        module.__class__ = _Forwarding


class _ForwardingSourceLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        for path, new_names in RENAMED_ARGUMENTS.get(module.__name__, {}).items():
            accept_old_keywords(module, path, new_names)
        if module.__name__ in _LOST_A_NAME:
            module.__class__ = _Forwarding


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MOVED:
            return ModuleSpec(name, _MovedModuleLoader())
        if name not in _LOST_A_NAME and name not in RENAMED_ARGUMENTS:
            return None
        spec = PathFinder.find_spec(name, path, target)
        if spec and spec.origin:
            spec.loader = _ForwardingSourceLoader(name, spec.origin)
        return spec


sys.meta_path.insert(0, _Finder())
