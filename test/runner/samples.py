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
