import pytest

from dropmerge._core import engine


@pytest.fixture(params=["fastest", "portable"])
def path(request, monkeypatch):
    """The code path of the environments that the test makes."""
    monkeypatch.setattr(engine, "ENGINE", engine.new_engine(portable=request.param == "portable"))
