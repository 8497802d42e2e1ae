import pytest


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    """The default database lands there."""
    monkeypatch.chdir(tmp_path)
