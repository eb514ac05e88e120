import pandas as pd
import pytest

from mcc.cli import main
from mcc.experiment.loading import load_experiment
from mcc.scenario.files import ScenarioFile
from mcc.simulator import Simulator


@pytest.fixture(scope="session")
def simulator():
    return Simulator()


@pytest.fixture
def scenario(tmp_path):
    """Writes a scenario file."""

    def write(text):
        path = tmp_path / "study.toml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


@pytest.fixture
def load(scenario, simulator):
    def read(text, *settings):
        return load_experiment(ScenarioFile("study", scenario(text)), list(settings), simulator)

    return read


@pytest.fixture
def mcc(tmp_path, monkeypatch, capsys):
    """Runs a command in an empty folder, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def command(*words):
        status = main([str(word) for word in words])
        return status, *capsys.readouterr()

    return command


@pytest.fixture
def without_figures(monkeypatch):
    """Drawing takes most of the time of a short run."""
    monkeypatch.setattr("mcc.campaign.publish.list_charts", lambda experiment: [])


@pytest.fixture
def measure(mcc, scenario, tmp_path):
    """Runs a scenario, and gives a function that looks up a mean in summary.csv."""

    def run(text, seeds=1):
        status, _, errors = mcc("run", scenario(text), "--seeds", seeds, "--out", "out")
        assert status == 0, errors
        table = pd.read_csv(tmp_path / "out/summary.csv").fillna({"receiver": -1})
        means = table.set_index(["variant", "window", "flow", "receiver", "metric"])["mean"]

        def mean(flow, metric, window="all", receiver=-1, variant="default"):
            return means.get((variant, window, flow, receiver, metric))

        return mean

    return run
