from datetime import timedelta

import pytest
from argon2 import PasswordHasher


@pytest.fixture(autouse=True)
def quick_hashing(monkeypatch):
    """Most of these tests' time would go on passwords."""
    monkeypatch.setattr("webapp.course.accounts._HASHER", PasswordHasher(1, 8, 1))


@pytest.fixture(autouse=True)
def lasting_sign_ins(monkeypatch):
    """The clock jumps by years."""
    monkeypatch.setattr("webapp.course.sign_ins.LIFETIME", timedelta(days=100_000))
