"""A thinking process. It makes the calls that its parent sends, and ends when its input does."""

import os
import pickle
import signal
import struct
import sys

_LENGTH = struct.Struct("!I")  # As `Int32StringReceiver` frames them, without importing Twisted.


def main() -> None:
    # Ctrl-C reaches the whole process group, and it is for the parent to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    while prefix := sys.stdin.buffer.read(_LENGTH.size):
        call = pickle.loads(sys.stdin.buffer.read(*_LENGTH.unpack(prefix)))
        answer = pickle.dumps(call())
        sys.stdout.buffer.write(_LENGTH.pack(len(answer)) + answer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
