import pytest


@pytest.fixture(autouse=True)
def _quick(inline_sql):
    """None of these tests is about a race."""


@pytest.fixture(params=["war", "scythe"])
def half(request):
    return request.param
