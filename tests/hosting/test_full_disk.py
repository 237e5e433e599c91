import errno

import pytest_twisted
from twisted.logger import capturedLogs, formatEvent

from mesos.hosting.service import MesosService
from mesos.hosting.settings import HostSettings


@pytest_twisted.ensureDeferred
async def test_a_server_starts_even_if_it_cannot_write_its_admin_file(tmp_path, monkeypatch):
    from twisted.internet import reactor

    def no_room(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("mesos.hosting.admin_server.write_private", no_room)
    service = MesosService(reactor, HostSettings(database=tmp_path / "db", tcp="0", pb=None))
    with capturedLogs() as events:
        service.startService()
    assert service.running
    await service.stopService()
    assert any("`mesos admin` will not work" in formatEvent(event) for event in events)
