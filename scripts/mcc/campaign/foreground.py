"""The simulator with the user's own terminal, alone or in gdb."""

import shutil
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from mcc import process
from mcc.errors import InputError, RunError
from mcc.simulator import Simulator

_CHECKS = ["-DNS3_LOG_ENABLE", "-DNS3_ASSERT_ENABLE"]
_FOR_GDB = ["-g", "-O0"]
# What gdb says while it sets up, such as that the simulator has no symbols, would only mislead.
_GDB_QUIET = """
set logging file /dev/null
set logging redirect on
set logging enabled on
"""
_GDB_SCRIPT = """
set confirm off
set pagination off
set breakpoint pending on
set print thread-events off
# The watchdog ends a stuck run with _exit(). So does every other run, but after exit().
break -qualified _exit
set $stuck = $bpnum
break -qualified exit
set $done = $bpnum
commands
    silent
    disable $stuck
    continue
end
set logging enabled off
run
delete $stuck $done
# From here on, a clock that stands still may be waiting for the user.
handle SIGALRM nopass
if $_isvoid($_exitcode) && $_isvoid($_exitsignal)
    backtrace 40
end
"""


class ForegroundSimulator(Simulator):
    def __init__(self, plugins: Sequence[str], in_gdb: bool) -> None:
        if in_gdb and not shutil.which("gdb"):
            raise InputError("gdb was not found. Its Debian package is gdb.", "--gdb")
        self._in_gdb = in_gdb
        super().__init__(plugins, _CHECKS + _FOR_GDB * in_gdb)

    def _call(self, verb: str, request: bytes) -> process.Outcome:
        """The calls that come before the run are shown only if they crash, as a constructor may."""
        if verb != "run":
            outcome = super()._call(verb, request)
            if (outcome[0] or 0) >= 0:
                return outcome
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            (folder / "request").write_bytes(request)
            (folder / "answer").touch()
            environment = process.make_environment() | {"MCC_DEBUG_FOLDER": scratch}
            if self._in_gdb:
                status = _call_gdb(self.command(verb), environment, folder)
            else:
                status = subprocess.run(self.command(verb), env=environment).returncode
            answer = (folder / "answer").read_bytes().lstrip()
        if self._in_gdb and not answer.endswith(b"}\n"):
            raise RunError("the simulation did not reach its end in gdb")
        return status, answer if status == 0 else b"", ""


def _call_gdb(command: list[str], environment: dict[str, str], folder: Path) -> int:
    (folder / "script").write_text(_GDB_SCRIPT)
    (folder / "quiet").write_text(_GDB_QUIET)
    scripts = [f"--init-command={folder}/quiet", f"--command={folder}/script"]
    words = ["gdb", "--quiet", *scripts, "--args", *command]
    former = signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is meant for gdb
    try:
        return subprocess.run(words, env=environment).returncode
    finally:
        signal.signal(signal.SIGINT, former)
