"""A server that says whatever a test makes it say."""

import orjson
from twisted.internet.defer import succeed


class Puppet:
    """Its own dialer and proxy."""

    host = "example.org"

    def __init__(self):
        self.requests = []
        self.closed = False

    def dial(self, receiver):
        self.receiver, self.closed = receiver, False
        return succeed(self)

    def send(self, data):
        self.requests.append(orjson.loads(data))

    def close(self):
        self.closed = True
        return succeed(None)

    def say(self, type_, id=None, **payload):
        self.receiver.handle_message(orjson.dumps({"type": type_, "id": id, "payload": payload}))

    def answer(self, type_, **payload):
        self.say(type_, self.requests[-1]["id"], **payload)

    def greet(self):
        self.say("HELLO", server="s", protocol=1)

    def admit(self, nickname="Ada"):
        """Take a `Client` through its sign-in."""
        self.greet()
        self.answer("AUTHENTICATION_RESULT", nickname=nickname, token="secret")
        self.say("LOBBY_LIST", self.requests[-2]["id"], lobbies=[], total=0)
        self.answer("PONG")
