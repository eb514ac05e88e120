import pytest

from samples import DUMBBELL, GRAPH, STAR, TREE

CBR = '[flows.ftp]\nprotocol = "cbr"\nrate = "100kbps"\n'
ROW = '[[published]]\nsubject = "x"\nvalue = 1\nsource = "x"\n'


def video(line):
    return DUMBBELL + line


CASES = [
    (DUMBBELL.replace("duration", "duraton"), ["duraton", 'did you mean "duration"']),
    (DUMBBELL.replace("delay", "dealy", 1), ["topology.bottleneck.dealy", 'mean "delay"']),
    (DUMBBELL.replace('"era"', '"eera"'), ["flows.video.protocol", 'did you mean "era"']),
    (DUMBBELL.replace("dumbbell", "dumbell"), ["topology.kind", 'did you mean "dumbbell"']),
    (DUMBBELL.replace('"400kbps"', "400"), ["topology.bottleneck.rate", "no unit"]),
    (DUMBBELL.replace("400kbps", "0kbps"), ["topology.bottleneck.rate", "more than 0"]),
    (DUMBBELL.replace("20ms", "-20ms"), ["topology.bottleneck.delay", "negative"]),
    (DUMBBELL.replace('"20ms"', '"20ms", queue = "droptial"'), ["bottleneck.queue", "droptail"]),
    (DUMBBELL.replace('duration = "10s"', ""), ["duration", "required"]),
    (DUMBBELL.replace("1s..2s", "9s..11s"), ["flows.video.join", "before the run ends"]),
    (DUMBBELL.replace('"1s..2s"', '["1s", "2s"]'), ["flows.video.join", "2 times for 1"]),
    (DUMBBELL.replace("video", "all"), ["flows.all", "is taken"]),
    (DUMBBELL.replace('"era"', '"era'), ["not valid TOML", "line 10"]),
    (DUMBBELL.encode() + b"# \xe9", ["line 12", "UTF-8"]),
    ("packet_size = 40" + DUMBBELL, ["packet_size", "smaller than its headers", "48"]),
    (video("packet_size = 40"), ["flows.video.packet_size", "smaller than its headers"]),
    (video("receivers = 0"), ["flows.video.receivers", "greater than or equal to 1"]),
    (video('receivers = "two"'), ["flows.video.receivers", "integer"]),
    (video('leave = "1s"'), ["flows.video.leave", "later than the join"]),
    (video('rate = "1Mbps"'), ["flows.video.rate", "its own rate"]),
    (video("leaf = 0"), ["flows.video.leaf", "no meaning on a dumbbell"]),
    (video("attributes = { BunchLenght = 3 }"), ["attributes.BunchLenght", 'mean "BunchLength"']),
    (video("attributes = { BunchLength = 1 }"), ["attributes.BunchLength", "from 2 to 65535"]),
    (video("attributes = { BunchLength = -1 }"), ["attributes.BunchLength", "from 2 to 65535"]),
    (video("attributes = { LossWindow = 8 }"), ["attributes.LossWindow", "no unit"]),
    (video('attributes = { LossWindow = "0s" }'), ["attributes.LossWindow", "from 1ms"]),
    (video('attributes = { RttMethod = "fixd" }'), ["attributes.RttMethod", 'mean "Fixed"']),
    (video('layers = { scheme = "equal", count = 0, rate = "1kbps" }'), ["layers.count"]),
    (video('layers = { scheme = "listed", rates = [] }'), ["layers.rates", "empty"]),
    (video('layers = { scheme = "listed", rates = ["0bps"] }'), ["layers.rates.0", "more than 0"]),
    (video('layers = { scheme = "equal", count = 5000, rate = "1kbps" }'), ["layers", "4095"]),
    (video('layers = { scheme = "doubling", count = 99, rate = "1kbps" }'), ["layers", "100 Gb/s"]),
    (
        video('layers = { scheme = "multiplicative", count = 9, rate = "1kbps", factor = 1 }'),
        ["layers.factor", "greater than 1"],
    ),
    (video('[windows]\nlate = ["5s", "11s"]'), ["windows.late", "outside the run"]),
    (video('[windows]\nodd = ["5s", "4s"]'), ["windows.odd", "end after it begins"]),
    (video('[flows.noise]\nprotocol = "cbr"'), ["flows.noise.rate", "needs this key"]),
    (video(CBR + "receivers = 2"), ["flows.ftp.receivers", "one receiver"]),
    (video('[variants]\nb = { "flows.vidoe.count" = 2 }'), ["variants.b", 'mean "video"']),
    (video('[variants]\nb = { duration = "1" }'), ['variant "b"', "duration", "no unit"]),
    (video('[sweep]\nduration = "5s"'), ["sweep.duration", "list"]),
    (video(ROW + 'metric = "levle"\nflows = "video"'), ["published.0.metric", 'mean "level"']),
    (video(ROW + 'metric = "level"\nflows = "vdeo"'), ["published.0.flows", 'mean "video"']),
    (video('[[figures]]\nname = "../up"'), ["figures.0.name"]),
    (video("[along.duration]\npacket_size = [1]"), ["along", "swept key"]),
    (
        video('attributes = { MaxLeaveLatency = "1h" }').replace('"era"', '"flid-dl"'),
        ["attributes.MaxLeaveLatency", "7226 channels", "4095"],
    ),
    (DUMBBELL.replace('"400kbps"', '{ "5s" = "1Mbps" }'), ["topology.bottleneck.rate", '"0s"']),
    (
        video('attributes = { MaxRate = "0bps" }').replace('"era"', '"lesbcc"'),
        ["attributes.MaxRate", "more than 0"],
    ),
    (TREE.replace("depth = 2", "depth = 3"), ["topology.levels", "2 values for a tree of depth 3"]),
    (TREE.replace("100kbps..", "900kbps.."), ["topology.levels.1.rate", "ends below"]),
    (TREE.replace('"90ms"', '"9ms..1ms"'), ["topology.levels.1.delay", "ends below"]),
    (TREE.replace("[3, 100]", "100000"), ["topology", "10,000,100,002 nodes", "250,000"]),
    (video("receivers = 10_000_000"), ["topology", "10,000,003 nodes"]),
    (TREE.replace('"era"', '"era"\ncount = 1000'), ["flows", "300,000 receivers"]),
    (TREE.replace('"10s"', '"100h"'), ["duration", "36,360,000 seconds of time series"]),
    (
        video(f"receivers = 50000\n[sweep]\npacket_size = {list(range(500, 600))}"),
        ["10,000,300 measurements"],
    ),
    (DUMBBELL.replace("400kbps", "1MB/s"), ["topology.bottleneck.rate", "bytes or bits"]),
    (DUMBBELL.replace("400kbps", "1,5Mbps"), ["topology.bottleneck.rate", "comma"]),
    (
        DUMBBELL.replace(
            '"20ms"', '"20ms", queue = "ns3::RedQueueDisc", queue_attributes.UseECN = true'
        ),
        ["bottleneck.queue_attributes.UseECN", 'mean "UseEcn"'],
    ),
    (
        DUMBBELL.replace(
            '"20ms"', '"20ms", queue = "ns3::RedQueueDisc", queue_attributes.Alpha = 2'
        ),
        ["queue_attributes.Alpha", "from 0 to 1"],
    ),
    (
        video('[flows.x]\nprotocol = "tcp-bbr"\nattributes.Congestion = "Fast"'),
        ["attributes.Congestion", "no congestion control Fast"],
    ),
    (STAR + CBR, ["flows.ftp.leaf", "must name its leaf"]),
    (STAR + "leaves = [0, 3]", ["flows.video.leaves", "leaves 0 to 2"]),
    (STAR + "receivers = 2", ["flows.video.receivers", "make 3"]),
    (GRAPH.replace('to = "sink"', 'to = "snik"'), ["flows.video.to", 'did you mean "sink"']),
    (GRAPH.replace('to = "sink"', 'to = "island"'), ["flows.video.to", '"island" is unreachable']),
    (GRAPH.replace('\nfrom = "source"', '\nfrom = "island"'), ["flows.video.to", "unreachable"]),
    (GRAPH.replace('to = "router"', 'to = "ruoter"', 1), ["topology.links.0.to", 'mean "router"']),
]


@pytest.mark.parametrize(("text", "words"), CASES, ids=[words[0] for _, words in CASES])
def test_a_bad_scenario_is_refused_before_anything_runs(mcc, scenario, tmp_path, text, words):
    path = scenario(text)
    status, output, errors = mcc("run", path)
    assert (status, output) == (2, "")
    assert [word for word in [str(path), *words] if word not in errors] == [], errors
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["run", "missing.toml"], "missing.toml: no such file"),
        (["run", "era/convergance"], 'did you mean "era/convergence"'),
        (["run", "era"], "./mcc reproduce era"),
        (["reproduce", "eras"], 'did you mean "era"'),
        (["run", "era/convergence", "--seeds", "0"], "--seeds"),
        (["run", "era/convergence", "--set", "duration"], "KEY=VALUE"),
        (["run", "era/convergence", "--set", "duraton=9s"], 'did you mean "duration"'),
        (["run", "era/convergence", "--seeds", "1000000"], "1,000,000 runs"),
        (["run", "era/convergence", "--precision", "2"], "--precision"),
        (["run", "era/convergence", "--timeout", "soon"], "--timeout"),
        (
            [
                "run",
                "era/convergence",
                "--network",
                "fast",
                "--set",
                "topology.access.queue=ns3::RedQueueDisc",
            ],
            "needs the standard network",
        ),
        (["compare", "here", "there"], "here: is not a result folder"),
        (["reproduce", "scale", "--check"], "has no baseline"),
        (["bench", "rino"], 'did you mean "reno"'),
        (["run", "era/convergence", "--out", "/dev/null/x"], "not a folder"),
    ],
)
def test_a_bad_command_is_refused(mcc, words, message):
    status, _, errors = mcc(*words)
    assert status == 2
    assert message in errors


def flooded(link, flow, duration="1000s"):
    return f"""
        duration = "{duration}"
        flows.video = {{ {flow} }}
        topology.kind = "dumbbell"
        topology.access = {{ rate = "100Gbps", delay = "0s" }}
        topology.bottleneck = {{ {link} }}
        """


ENDLESS_QUEUE = 'rate = "1Mbps", delay = "0s", limit = 1000000000'


@pytest.mark.parametrize(
    ("text", "key", "packets"),
    [
        # 100 Gb/s for 0.3 s, in packets of 4,096 bits.
        (
            flooded('rate = "100Gbps", delay = "300ms"', 'protocol = "cbr", rate = "100Gbps"'),
            "delay",
            "7,324,219",
        ),
        # 999 Mb/s too much for 1,000 s, from one flow or from many that each fit.
        (flooded(ENDLESS_QUEUE, 'protocol = "cbr", rate = "1Gbps"'), "limit", "243,896,484"),
        (
            flooded(ENDLESS_QUEUE, 'protocol = "cbr", rate = "1Mbps", count = 1000'),
            "limit",
            "243,896,484",
        ),
        (flooded(ENDLESS_QUEUE, 'protocol = "tcp", count = 3000', "100s"), "limit", "6,000,000"),
    ],
)
def test_too_many_packets_at_once_are_refused_with_their_number(mcc, scenario, text, key, packets):
    status, _, errors = mcc("run", scenario(text))
    assert status == 2
    assert f"topology.bottleneck.{key}: the flows could put {packets} packets" in errors


@pytest.mark.parametrize(
    "text",
    [
        *(
            flooded(ENDLESS_QUEUE, f'protocol = "{name}", count = 3')
            for name in ("tcp", "tcp-cubic", "tfmcc", "era")
        ),
        flooded('rate = "10Gbps", delay = "300ms"', 'protocol = "tcp-cubic", count = 100'),
        flooded('rate = "100Gbps", delay = "50ms"', 'protocol = "tfmcc", count = 100'),
        # 6,000 leaves, with 1,200 packets on each wire and 4,900 in each queue.
        STAR.replace(
            '"1.5Mbps", delay = "10ms", count = 2', '"50Mbps", delay = "100ms", count = 6000'
        )
        .replace("10Mbps", "1Gbps")
        .replace('"era"', '"tfmcc"'),
    ],
)
def test_deep_queues_fast_links_and_large_groups_are_no_fault(load, text):
    assert load(text).plans


FIGURE = '[[figures]]\nname = "late"\nwindow = "late"\n[windows]\nlate = ["5s", "end"]\n'


def test_what_set_makes_void_is_left_out_with_a_word(mcc, scenario):
    status, output, errors = mcc(
        "run", scenario(video(FIGURE)), "--seeds", 1, "--set", "windows={}"
    )
    assert status == 0
    assert all('figures.0.window: unknown window "late"' in text for text in (output, errors))


@pytest.mark.parametrize(
    ("text", "setting"),
    [
        (FIGURE, "figures.0.window=lat"),
        (FIGURE.replace('window = "late"', 'window = "lat"'), "duration=20s"),
    ],
)
def test_set_excuses_no_fault_of_a_figure_itself(mcc, scenario, text, setting):
    status, _, errors = mcc("run", scenario(video(text)), "--set", setting)
    assert status == 2
    assert 'figures.0.window: unknown window "lat"' in errors
