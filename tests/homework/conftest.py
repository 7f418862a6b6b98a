from datetime import datetime

import pytest


@pytest.fixture
def clock(monkeypatch):
    """Set the server's time."""

    def set_to(text):
        class Stopped(datetime):
            @classmethod
            def now(cls, tz=None):
                return datetime.fromisoformat(text)

        monkeypatch.setattr("webapp.views.site.datetime", Stopped)

    return set_to
