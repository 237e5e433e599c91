"""How `mesos admin` reaches a running server.

The server listens on a loopback port, and writes the port and a secret to the admin file beside
its database, which only its own user can read. A request and its answer are one line of JSON each.
"""

import json
import socket
from pathlib import Path
from typing import Any

LOOPBACK = "127.0.0.1"
_GREETING_TIME = 10


class AdminError(Exception):
    """The text is a sentence for the host."""


class NoServer(AdminError):
    """No server that can be asked has the database open."""


def admin_file_path(database: Path) -> Path:
    real = database.resolve()
    return real.with_name(f"{real.name}.admin")


def ask(database: Path, command: str, *arguments: str | int) -> Any:
    """Blocks until the server that has `database` open answers. Raises `AdminError`."""
    no_server = f"No server is running on {database}. If it uses another file, give --database."
    try:
        admin_file = json.loads(admin_file_path(database).read_bytes())
        request = {"secret": admin_file["secret"], "command": command, "arguments": arguments}
        with (
            socket.create_connection((LOOPBACK, admin_file["port"]), _GREETING_TIME) as link,
            link.makefile("rb") as lines,
        ):
            # An admin file left by a crash may name a port that something else has now.
            if lines.readline(100).strip() != admin_file["greeting"].encode():
                raise NoServer(no_server)
            link.settimeout(None)  # A backup takes as long as it takes.
            link.sendall(json.dumps(request).encode() + b"\n")
            line = lines.readline()
    except PermissionError:
        raise AdminError(f"Only the user who runs the server on {database} may ask.") from None
    except TimeoutError:
        raise AdminError(f"The server on {database} does not answer.") from None
    except (OSError, ValueError, KeyError):
        raise NoServer(no_server) from None
    if not line.endswith(b"\n"):
        raise AdminError("The server closed the connection before it answered.")
    answer = json.loads(line)
    if "error" in answer:
        raise AdminError(answer["error"])
    return answer["result"]
