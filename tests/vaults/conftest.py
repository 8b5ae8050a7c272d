import pytest


@pytest.fixture(autouse=True)
def own_uploads(tmp_path, monkeypatch):
    """Each test's campaign has the same id, and would find the others' uploads."""
    monkeypatch.setattr("archives.vaults.staging._root", lambda: tmp_path / "imports")
