"""For the tests that send real packets, always within namespaces of their own."""

import json
import shutil
import subprocess
import sys

import pytest

_UNSHARE = [
    "unshare",
    "--user",
    "--map-root-user",
    "--mount",
    "--net",
    "--pid",
    "--fork",
    "--kill-child",
]
_VETH = ["ip", "link", "add", "near", "type", "veth", "peer", "name", "far"]


def _find_obstacle():
    for program in ("unshare", "ip"):
        if not shutil.which(program):
            return f"{program} is not installed"
    process = subprocess.run([*_UNSHARE, *_VETH], capture_output=True, text=True)
    return process.returncode and f"namespaces are not allowed here: {process.stderr.strip()}"


_OBSTACLE = _find_obstacle()
needs_namespaces = pytest.mark.skipif(bool(_OBSTACLE), reason=_OBSTACLE or "")


def run_apart(script, folder, *words):
    """A shell script, in namespaces that have no link to any other."""
    return subprocess.run(
        [*_UNSHARE, "bash", "-e", "-c", script, "script", *map(str, words)],
        cwd=folder,
        capture_output=True,
        text=True,
        timeout=120,
    )


def star(leaves, flows, duration="3s"):
    return (
        f'duration = "{duration}"\npacket_size = 1000\n[topology]\nkind = "star"\n'
        f'access = {{ rate = "100Mbps", delay = "1ms" }}\nleaves = [{leaves}]\n{flows}'
    )


def leaf(keys="", rate="1Mbps"):
    return f'{{ rate = "{rate}", delay = "10ms", limit = 30{", " * bool(keys)}{keys} }}'


def command_flow(sender, receiver, keys="", name="a"):
    """Each end is a line of Python, or a list of words."""

    def write(end):
        words = [sys.executable, "-c", end] if isinstance(end, str) else end
        return json.dumps(words)

    return (
        f'[flows.{name}]\nprotocol = "command"\nsender = {write(sender)}\n'
        f"receiver = {write(receiver)}\n{keys}\n"
    )
