import pytest

from dropmerge import _engine


@pytest.fixture(params=["fastest", "portable"])
def path(request, monkeypatch):
    """The code path of the environments that the test makes."""
    monkeypatch.setattr(_engine, "ENGINE", _engine.new_engine(portable=request.param == "portable"))
