"""A client of a real server, in plain JSON."""

import json

from twisted.internet import reactor

from mesos.transports.dialing.dialer import make_dialer
from tests.transports.peers import Receiver, until


class Guest(Receiver):
    @classmethod
    async def of(cls, service, transport="tcp", nickname=None, token=None):
        guest = cls()
        dialer = make_dialer(reactor, service.local_address(transport), transport.split("-")[-1])
        dialer.tls = transport.startswith("public")
        guest.proxy = await dialer.dial(guest)
        if nickname:
            guest.send("AUTHENTICATE", nickname=nickname, token=token)
            await guest.hear("AUTHENTICATION_RESULT")
        return guest

    def send(self, type, **payload):
        self.proxy.send(json.dumps({"type": type, "payload": payload}).encode())

    async def hear(self, type):
        def heard():
            return [m["payload"] for m in map(json.loads, self.messages) if m["type"] == type]

        return (await until(heard))[-1]
