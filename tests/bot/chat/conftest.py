import pytest


@pytest.fixture(autouse=True)
def quick(inline_sql):
    """These tests are about what is said, and play many orders."""
