"""Where the data folder is on Windows.

Python from the Microsoft Store sends what it makes in AppData to a folder of its own package, which
no other Python reads and which is deleted with it. The rest of the user's folder is left alone.
"""

import errno
import shutil
import sys
import time
from pathlib import Path

from filelock import FileLock, Timeout

from config.environment import BadSetting

DATA = ("countup.sqlite3", "countup.sqlite3-wal", "backups/*", "before-restore-*")


def folder(home: Path, in_app_data: Path) -> Path:
    """The one folder that has data, moved to `home` if it is within a Store package's reach."""
    with FileLock(home.with_name(f"{home.name}.lock")):  # a double click can start two
        found = _only_one(home, in_app_data)
        if not _is_at_risk(found, in_app_data.parent.resolve()):
            return found
        try:
            _move(found, home)
        except OSError as error:
            cause = "Countup is running on it" if isinstance(error, Timeout) else error
            print(
                f"Your data is in {found}, where removing the Microsoft Store's Python can delete "
                f"it. It could not be moved to {home}: {cause}. The next start tries again.",
                file=sys.stderr,
            )
        else:
            print(f"Your data has moved from {found} to {home}, where every Python finds it.")
        return _only_one(home, in_app_data)  # a package's folder hides the real one until it goes


def _only_one(home: Path, in_app_data: Path) -> Path:
    in_packages = in_app_data.parent.glob(f"Packages/*/LocalCache/Local/{in_app_data.name}")
    # To a Store Python, its package's folder also appears in AppData, and resolves to itself.
    places = {each.resolve() for each in (home, in_app_data, *in_packages)}
    found = sorted(filter(_data_in, places), key=_changed, reverse=True)
    if len(found) > 1:
        listed = "".join(
            f"  {each}\n    last changed {time.strftime('%Y-%m-%d %H:%M', _changed(each))}\n"
            for each in found
        )
        raise BadSetting(
            f"Countup has data in {len(found)} folders, and cannot tell which you want:\n\n"
            f"{listed}\n"
            f"Move all but one of them into {home.parent}, each with a new name such as "
            "countup-old, and start again. To look at one, start Countup with --data-dir FOLDER."
        )
    return found[0] if found else home


def _data_in(place: Path) -> list[Path]:
    return [path for pattern in DATA for path in place.glob(pattern)]


def _changed(place: Path) -> time.struct_time:
    return time.localtime(max(path.stat().st_mtime for path in _data_in(place)))


def _is_at_risk(place: Path, app_data: Path) -> bool:
    is_store_python = "windowsapps" in sys.base_prefix.lower()
    return place.is_relative_to(app_data if is_store_python else app_data / "Packages")


def _move(old: Path, home: Path) -> None:
    """At every moment, one of the two holds all of it."""
    with FileLock(old / "serving.lock", timeout=0):
        pass  # Windows renames no folder that has an open file, so it cannot be held
    stamp = time.strftime("%Y-%m-%d-%H%M%S")
    if home.exists():  # with no data
        home.rename(home.with_name(f"{home.name}-unused-{stamp}"))
    try:
        old.rename(home)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        _copy(old, home)
        old.rename(old.with_name(f"{old.name}-moved-{stamp}"))


def _copy(old: Path, home: Path) -> None:
    draft = home.with_name(f"{home.name}-arriving")
    shutil.rmtree(draft, ignore_errors=True)
    try:
        shutil.copytree(old, draft)
        draft.rename(home)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
