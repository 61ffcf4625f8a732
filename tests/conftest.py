import gc
import ipaddress
import socket
from collections import Counter

import pytest


def pytest_addoption(parser):
    parser.addoption("--discord-api", metavar="FILE", help="check each request against Discord's openapi.json too")
    parser.addoption("--slow", action="store_true", help="run every test at its full depth, and the slow tests too")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: runs only with --slow")
    config.addinivalue_line("markers", "sampled: of the cases that are not slow, two in three run only with --slow")


def pytest_collection_modifyitems(config, items):
    cases = Counter()
    for item in (item for item in items if item.get_closest_marker("sampled") and not item.get_closest_marker("slow")):
        if cases[item.function] % 3:
            item.add_marker("slow")
        cases[item.function] += 1
    if not config.getoption("--slow"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.fixture(scope="session")
def depth(pytestconfig):
    """Choose between a test's quick size and its full one, as in `range(depth(4, 8))`."""
    return lambda quick, full: full if pytestconfig.getoption("--slow") else quick


def pytest_collection_finish():
    """The collector would otherwise spend much of the run looking through the imported modules and the cached wars."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


def _check(host):
    if host not in ("localhost", None) and not _is_loopback(host):
        raise RuntimeError(f"Tests may use loopback only, not {host}")


def _is_loopback(host):
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """No test may look up or reach anything but this machine, so none can ever reach Discord."""
    connect, lookup = socket.socket.connect, socket.getaddrinfo

    def guarded_connect(self, address):
        if self.family in (socket.AF_INET, socket.AF_INET6):
            _check(address[0])
        return connect(self, address)

    def guarded_lookup(host, *args, **kwargs):
        _check(host)
        return lookup(host, *args, **kwargs)

    monkeypatch.setattr(socket.socket, "connect", guarded_connect)
    monkeypatch.setattr(socket, "getaddrinfo", guarded_lookup)
