import errno
import os
import shutil
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from config import data, windows_data
from config.environment import BadSetting

REAL = "AppData/Local/countup"
STORE = "AppData/Local/Packages/PythonSoftwareFoundation.Python.3.{}_qbz5n2kfra8p0/LocalCache/Local/countup"  # noqa: E501
FILES = {"countup.sqlite3", "countup.sqlite3-wal", "secret-key", "backups/daily-2026-01-01.sqlite3"}


@pytest.fixture
def user(tmp_path):
    return tmp_path.resolve()


@pytest.fixture
def store_python(monkeypatch):
    prefix = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12_3.12.10.0_x64"
    monkeypatch.setattr(sys, "base_prefix", prefix)


def start(user):
    return windows_data.folder(user / ".countup", user / REAL)


def filled(place, files=FILES):
    for name in files:
        (place / name).parent.mkdir(parents=True, exist_ok=True)
        (place / name).write_text(name)
    return place


def is_whole(place):
    return all((place / name).read_text() == name for name in FILES)


def test_a_new_install_on_windows_keeps_out_of_app_data(user, monkeypatch):
    monkeypatch.delenv("COUNTUP_DATA_DIR")
    monkeypatch.setattr(Path, "home", lambda: user)
    monkeypatch.setattr(data.platformdirs, "user_data_dir", lambda *_, **__: user / REAL)
    monkeypatch.setattr(sys, "platform", "win32")
    assert data.data_dir() == user / ".countup"
    assert not (user / "AppData").exists()


def test_data_in_a_store_package_moves_out_whole_and_once(user, capsys):
    old = filled(user / STORE.format(11))
    assert start(user) == start(user) == user / ".countup"
    assert is_whole(user / ".countup")
    assert not old.exists()
    assert capsys.readouterr().out.count(f"has moved from {old} to {user / '.countup'}") == 1


def test_data_in_the_real_app_data_stays_for_an_ordinary_python(user):
    assert start(user) == user / ".countup"
    assert filled(user / REAL) == start(user)


def test_a_store_python_moves_data_out_of_the_real_app_data(user, store_python):
    filled(user / REAL)
    assert is_whole(start(user))
    assert start(user) == user / ".countup"


def test_a_package_seen_under_two_names_is_one_folder(user, store_python):
    (user / REAL).symlink_to(filled(user / STORE.format(12)))
    assert start(user) == user / ".countup"
    assert is_whole(user / ".countup")


@pytest.mark.parametrize("other", [REAL, STORE.format(13), ".countup"])
@pytest.mark.parametrize("files", [FILES, ["backups/one.sqlite3"], ["countup.sqlite3-wal"]])
def test_several_folders_with_data_are_listed_and_left_alone(user, other, files):
    older = filled(user / STORE.format(11))
    for name in FILES:
        os.utime(older / name, (0, 1_710_504_000))
    newer = filled(user / other, files)
    with pytest.raises(BadSetting, match="data in 2 folders") as refused:
        start(user)
    assert str(refused.value).index(f"{newer}\n") < str(refused.value).index(f"{older}\n")
    assert f"{older}\n    last changed 2024-03-1" in str(refused.value)
    assert is_whole(older)
    newer.rename(user / "countup-old")
    assert is_whole(start(user))


def test_a_folder_without_data_is_no_rival_and_is_not_deleted(user):
    filled(user / ".countup", ["static/app.css"])
    filled(user / STORE.format(13), ["secret-key"])
    filled(user / STORE.format(11))
    assert is_whole(start(user))
    assert len(list(user.glob(".countup-unused-*/static/app.css"))) == 1


def test_data_in_use_stays_where_it_is_until_the_next_start(user, capsys):
    old = filled(user / STORE.format(11))
    with FileLock(old / "serving.lock"):
        assert start(user) == old
    assert "Countup is running on it" in capsys.readouterr().err
    assert start(user) == user / ".countup"


@pytest.fixture
def on_another_drive(user, monkeypatch):
    rename = Path.rename

    def within_a_drive(source, target):
        if ("AppData" in source.parts) != ("AppData" in target.parts):
            raise OSError(errno.EXDEV, "The system cannot move the file to a different disk drive")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", within_a_drive)
    return filled(user / STORE.format(11))


def test_data_on_another_drive_is_copied_and_the_original_retired(user, on_another_drive):
    assert start(user) == start(user) == user / ".countup"
    assert is_whole(user / ".countup")
    assert [is_whole(each) for each in on_another_drive.parent.glob("countup-moved-*")] == [True]


def test_half_a_copy_is_never_used(user, on_another_drive, monkeypatch, capsys):
    def fill_the_disk(_, target):
        filled(target, ["countup.sqlite3"])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copytree", fill_the_disk)
    assert start(user) == on_another_drive
    assert "No space left" in capsys.readouterr().err
    assert list(user.glob(".countup*/countup.sqlite3")) == []
