"""A stand-in for `cloudflared tunnel`, which logs as a quick tunnel does and carries nothing.

python cloudflared.py BEHAVIOUR URL [cloudflared's own arguments]
"""

import sys
import time
from pathlib import Path

URL = "https://red-deer-cave-paint.trycloudflare.com"


def stand_in(monkeypatch, behaviour="opens", url=URL):
    command = [sys.executable, "-I", __file__, behaviour, url]
    monkeypatch.setattr("mesos.hosting.tunnel.find_cloudflared", command.copy)


def main(behaviour, url, *arguments):
    def log(text):
        print(f"2027-01-01T00:00:00Z INF {text}", file=sys.stderr, flush=True)

    Path("cloudflared-arguments").write_text(" ".join(arguments))
    log("Subject to terms (https://www.cloudflare.com/website-terms/)")
    if behaviour == "is offline":
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel"')
    log(f"|  {url}      |")
    if behaviour != "never connects":
        log("Registered tunnel connection connIndex=0 protocol=quic")
    if behaviour != "dies":
        time.sleep(120)


if __name__ == "__main__":
    main(*sys.argv[1:])
