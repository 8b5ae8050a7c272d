"""The data folder: the database, the secret key and the collected static files."""

import os
import secrets
import sys
from pathlib import Path

import platformdirs

from config import windows_data


def data_dir() -> Path:
    chosen = os.environ.get("COUNTUP_DATA_DIR")
    path = Path(chosen or _usual_folder())
    path = path.expanduser().resolve()
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def _usual_folder() -> Path:
    usual = Path(platformdirs.user_data_dir("countup", appauthor=False))
    if sys.platform == "win32":
        return windows_data.folder(Path.home() / ".countup", usual)
    return usual


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists() or not path.stat().st_size:
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text().strip()
