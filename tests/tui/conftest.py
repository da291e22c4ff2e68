import pytest


@pytest.fixture(autouse=True)
def no_reflex_time(monkeypatch):
    """A test means every key that it presses, however soon."""
    monkeypatch.setattr("tui.app.shell.REACTION_TIME", 0)
    for name in ("REPEAT", "FIRST_REPEAT", "DOUBLE_CLICK"):
        monkeypatch.setattr(f"tui.app.input.gate.{name}", 0)


@pytest.fixture(autouse=True)
def no_offer_of_lessons(monkeypatch):
    monkeypatch.setattr("tui.app.visit.visit.first_time", lambda game: False)
