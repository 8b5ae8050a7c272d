"""The data folder: the database, the secret key and the collected static files."""

import os
import secrets
from pathlib import Path

import platformdirs


def data_dir() -> Path:
    chosen = os.environ.get("COUNTUP_DATA_DIR")
    path = Path(chosen or platformdirs.user_data_dir("countup", appauthor=False))
    path = path.expanduser().resolve()
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists() or not path.stat().st_size:
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text().strip()
