DUMBBELL = """
duration = "10s"

[topology]
kind = "dumbbell"
bottleneck = { rate = "400kbps", delay = "20ms" }
access = { rate = "10Mbps", delay = "5ms" }

[flows.video]
protocol = "era"
join = "1s..2s"
"""

STAR = """
duration = "10s"

[topology]
kind = "star"
access = { rate = "10Mbps", delay = "5ms" }
leaves = [
    { rate = "100kbps", delay = "10ms" },
    { rate = "1.5Mbps", delay = "10ms", count = 2 },
]

[flows.video]
protocol = "era"
"""

TREE = """
duration = "10s"

[topology]
kind = "tree"
depth = 2
fanout = [3, 100]
access = { rate = "100Mbps", delay = "1ms" }
levels = [
    { rate = "100Mbps", delay = "9ms" },
    { rate = "100kbps..500kbps", delay = "90ms" },
]

[flows.video]
protocol = "era"

[windows]
late = ["6s", "end"]
"""


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}


GRAPH = """
duration = "10s"

[topology]
kind = "graph"
nodes = ["source", "router", "sink", "island"]
links = [
    { from = "source", to = "router", rate = "1Mbps", delay = "10ms", loss = 0.01 },
    { from = "sink", to = "router", rate = "1Mbps", delay = "10ms", loss = "2%" },
]

[flows.video]
protocol = "era"
from = "source"
to = "sink"
"""

# Drawing takes most of a short run's time, and this figure has nothing to draw.
NO_FIGURE = """
[[figures]]
name = "none"
metrics = ["level"]
flows = "all"
"""


def rows(results, metric, window="all"):
    """By flow and receiver, with -1 for the flow's own."""
    table = results.summary.fillna({"receiver": -1})
    table = table[(table["metric"] == metric) & (table["window"] == window)]
    return dict(zip(zip(table["flow"], table["receiver"], strict=True), table["mean"], strict=True))
