import pytest
from simcord.backend.errors import BackendError


@pytest.fixture
def server(server, monkeypatch):
    """Discord refuses a second thread for one message, and SimCord would make it."""
    backend = server._env.backend
    create = backend.create_thread

    def create_once(*arguments, message_id=None, **options):
        if message_id in backend.channels:
            raise BackendError(400, 160004, "A thread has already been created for this message")
        return create(*arguments, message_id=message_id, **options)

    monkeypatch.setattr(backend, "create_thread", create_once)
    server.fakes.play_passively()
    return server
