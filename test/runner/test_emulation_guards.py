"""What an emulation refuses, what it cannot reach, and that it leaves nothing behind."""

import json
import os
import signal
import subprocess
import sys
import time
import uuid
from pathlib import Path

import pytest

from mcc import Results, api
from mcc.errors import InputError
from namespaces import command_flow, leaf, needs_namespaces, run_apart, star

pytestmark = pytest.mark.usefixtures("without_figures")

IDLE = ["sleep", "60"]
MCC = [sys.executable, "-m", "mcc"]


def flow(protocol, keys=""):
    return f'[flows.a]\nprotocol = "{protocol}"\n{keys}\n'


@pytest.mark.parametrize(
    "words",
    [
        ["run"],
        ["reproduce"],
        ["debug"],
        ["arena", "plm", "--test"],
        ["emulate", "--real", "b"],
        ["emulate", "--real", "all"],
        ["validate", "linux"],
    ],
    ids=" ".join,
)
def test_nothing_runs_a_command_that_is_not_named(mcc, scenario, tmp_path, words):
    touch = ["touch", str(tmp_path / "ran")]
    flows = command_flow(touch, touch) + '[flows.b]\nprotocol = "plm"\n'
    score = '[[scores]]\nname = "s"\nmetric = "efficiency"\nflows = "b"\ngoal = "high"' * (
        "arena" in words
    )
    status, _, errors = mcc(*words, scenario(star(leaf(), flows + score)))
    assert (status, "this flow runs programs" in errors) == (2, True), errors
    assert not (tmp_path / "ran").exists()


def test_python_refuses_a_command_and_only_simulates_a_protocol_with_programs(scenario, tmp_path):
    touch = ["touch", str(tmp_path / "ran")]
    with pytest.raises(InputError, match=r"flows\.a\.protocol: this flow runs programs"):
        api.run(scenario(star(leaf(), command_flow(touch, touch))))
    api.run(scenario(star(leaf(), flow("norm", f"sender = {json.dumps(touch)}"))), seeds=1)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("flows", "real", "message"),
    [
        (flow("era"), "b", '--real b: unknown flow "b"'),
        (flow("era"), "a:2", "--real a:2: after the colon comes sender, receivers, or a number"),
        (flow("era", "count = 40"), "a", "makes 120 real ends, and the limit is 100"),
        (flow("tcp-cubic"), "a", "flows.a.protocol: tcp-cubic is ns-3's own TCP"),
        (flow("linux-bbr"), "a:0", "--real must name the whole flow"),
        (flow("linux-bbr", "attributes.MaxWindow = 9"), "a", "MaxWindow: the kernel's TCP cannot"),
        (flow("linux-bbr", 'on_off = { on = "1s", off = "1s" }'), "a", "flows.a.on_off.off: the"),
        (flow("tcp", 'web = { arrivals = "1/s", size = "1kB" }'), "a", "flows.a.web: a real flow"),
        (
            flow("linux-bbr", "packet_size = 100"),
            "a",
            "flows.a.packet_size: the kernel's TCP needs",
        ),
        (command_flow(["sleep", 5], IDLE), "a", "flows.a.sender.1: must be a word in quotes"),
        (flow("era", 'driver = "libnorm"'), "a", "flows.a.driver: libnorm can stand in for norm"),
        (flow("norm", 'driver = "libnorm"\nclock.drift_ppm = 5'), "a", "flows.a.clock: another"),
        (flow("command", 'sender = ["true"]'), "a", "flows.a.receiver: command needs this key"),
        (flow("command", 'sender = "echo hello"'), "a", "flows.a.sender: must be a list of words"),
        (command_flow(IDLE, ["no-such-one"]), "a", 'flows.a.receiver: no program "no-such-one"'),
    ],
    ids=lambda value: value[-30:],
)
def test_what_cannot_be_emulated_is_named_before_anything_starts(
    mcc, scenario, tmp_path, flows, real, message
):
    status, _, errors = mcc("emulate", scenario(star(leaf("count = 2"), flows)), "--real", real)
    assert (status, message in errors) == (2, True), errors
    assert not (tmp_path / "results").exists()


@needs_namespaces
def test_words_reach_no_shell_and_a_host_has_only_its_own_link(mcc, scenario, tmp_path):
    sender = ["echo", "$HOME; touch ran", "a\rb"]
    receiver = ["sh", "-c", "ip -o link; ip route; pwd"]
    text = star(leaf(), command_flow(sender, receiver), "1s")
    status, _, errors = mcc("emulate", scenario(text), "--real", "a", "--seeds", 1, "--out", "out")
    assert status == 0, errors
    assert "  a, sender: echo '$HOME; touch ran' 'a\\rb'\n" in errors
    logs = tmp_path / "out/program-output"
    assert (logs / "seed-1-a-sender.txt").read_bytes() == b"$HOME; touch ran a\rb\n"
    *lines, folder = (logs / "seed-1-a-receiver-0.txt").read_text().splitlines()
    links = [line.split()[1].partition("@")[0] for line in lines if "UP" in line]
    routes = [line.split()[:3] for line in lines if "mtu" not in line]
    assert links == ["lo:", "eth0"]
    assert routes == [["10.0.0.0/8", "dev", "eth0"], ["224.0.0.0/4", "dev", "eth0"]]
    assert Path(folder) == tmp_path


@needs_namespaces
@pytest.mark.parametrize(
    ("receiver", "keys", "message"),
    [
        (["sh", "-c", "echo why; exit 3"], "", "flow a, receiver 0: sh exited with 3"),
        (["echo", "why"], 'content = { kind = "file", size = "1MB" }', "only 0 bytes had reached"),
    ],
)
def test_a_program_that_fails_fails_the_run_and_keeps_its_output(
    mcc, scenario, tmp_path, receiver, keys, message
):
    text = star(leaf(), command_flow(IDLE, receiver, keys), "50s")
    status, _, errors = mcc("emulate", scenario(text), "--real", "a", "--out", "out")
    assert (status, message in errors) == (1, True), errors
    assert (tmp_path / "out/program-output/seed-1-a-receiver-0.txt").read_text() == "why\n"
    assert "It said last: why" in errors
    assert not (tmp_path / "out/summary.csv").exists()


def list_processes(mark):
    """By their ids, the first words of those that have inherited `mark` in their environment."""
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            if mark.encode() in (folder / "environ").read_bytes():
                first = (folder / "cmdline").read_text().partition("\0")[0]
                found[int(folder.name)] = Path(first).name
        except OSError:
            continue
    return found


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def start(scenario, tmp_path):
    """Starts an emulation in which one program becomes a daemon, and gives it with its mark."""
    processes = []

    def begin(duration):
        daemon = ["sh", "-c", "setsid -f sleep 60; sleep 1; touch running; exec sleep 60"]
        flows = command_flow(daemon, IDLE) + '[flows.b]\nprotocol = "pgmcc"\n'
        words = ["emulate", scenario(star(leaf(), flows, duration)), "--seeds", "1", "--out", "out"]
        mark = uuid.uuid4().hex
        processes.append(
            subprocess.Popen(
                [*MCC, *words, "--real", "a", "--real", "b"],
                cwd=tmp_path,
                env=os.environ | {"MARK": mark},
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
        )
        wait_for((tmp_path / "running").exists)
        return processes[-1], mark

    yield begin
    for process in processes:
        process.kill()
        process.wait()


def signal_emulator(mark, number, which=slice(None)):
    ids = sorted(id_ for id_, name in list_processes(mark).items() if name == "mcc-emulator")
    for id_ in ids[which]:
        os.kill(id_, number)


@needs_namespaces
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL", "crash"])
def test_no_process_outlives_an_emulation(start, how):
    process, mark = start("50s")
    assert list(list_processes(mark).values()).count("sleep") >= 2
    if how == "crash":
        signal_emulator(mark, signal.SIGKILL, slice(1))
    else:
        process.send_signal(getattr(signal, how))
    assert process.wait(30) == {"SIGINT": 130, "SIGKILL": -9, "crash": 1}[how]
    wait_for(lambda: not list_processes(mark))


@needs_namespaces
@pytest.mark.parametrize(("seconds", "status"), [(0.3, 0), (2.5, 1)])
def test_a_run_that_was_held_up_never_passes_for_a_measurement(start, tmp_path, seconds, status):
    process, mark = start("5s")
    signal_emulator(mark, signal.SIGSTOP)
    time.sleep(seconds)
    signal_emulator(mark, signal.SIGCONT)
    assert process.wait(60) == status
    assert not list_processes(mark)
    if status == 0:
        results = Results(tmp_path / "out")
        assert "late" in list(results.warnings["kind"])
        assert results.manifest["emulation"]["runs"]["default"][0]["is_late"]
        assert "Not a measurement" in (tmp_path / "out/report.html").read_text()


@needs_namespaces
def test_a_missing_privilege_is_named_with_what_to_do(scenario, tmp_path):
    script = 'echo 0 > /proc/sys/user/max_net_namespaces; "$@"'  # for this user namespace alone
    process = run_apart(
        script, tmp_path, *MCC, "emulate", scenario(star(leaf(), flow("era"))), "--real", "a"
    )
    assert process.returncode == 1
    assert "does not let you make namespaces" in process.stderr
    assert "user.max_user_namespaces" in process.stderr
