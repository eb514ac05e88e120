"""Traces, drawn delays, bursts, jitter and ways back, from the scenario file to the table."""

import json

import pytest

import mcc
from mcc.errors import InputError
from mcc.scenario.run_file import write_run
from samples import NO_FIGURE

pytestmark = pytest.mark.usefixtures("without_figures")

CBR = 'protocol = "cbr", rate = "8Mbps", leaf = 0'


def star(leaf, flow=CBR, duration="20s"):
    keys = {"rate": '"10Mbps"', "delay": '"10ms"'} | leaf
    return f"""
        duration = "{duration}"
        packet_size = 1000
        flows.f = {{ {flow} }}
        windows.late = ["10s", "end"]
        [topology]
        kind = "star"
        access = {{ rate = "1Gbps", delay = "0ms" }}
        leaves = [{{ {", ".join(f"{key} = {value}" for key, value in keys.items())} }}]
    """


@pytest.fixture
def traces(tmp_path):
    (tmp_path / "logs").mkdir()
    (tmp_path / "logs/a.csv").write_text("time,Mbps\n100,1\n105,3\n")
    (tmp_path / "logs/b.csv").write_text("0,4\n")
    (tmp_path / "lte.down").write_text("1\n1\n4\n30\n")  # 1.6 Mb/s


@pytest.mark.usefixtures("traces")
class TestTraces:
    @pytest.mark.parametrize(
        ("rate", "kbps"),
        [('{ trace = "lte.down" }', 1600), ('{ trace = "logs/a.csv", unit = "Mbps" }', 2000)],
    )
    def test_a_saturating_flow_gets_the_mean_rate(self, measure, rate, kbps):
        assert measure(star({"rate": rate}))("f", "throughput_kbps") == pytest.approx(
            kbps, rel=0.002
        )

    def test_efficiency_follows_the_part_of_the_trace_that_a_link_has_drawn(self, measure):
        rate = '{ trace = "logs/*.csv", unit = "Mbps", offset = "0s..10s" }'
        leaf = {"rate": rate, "count": 12, "limit": 30}
        mean = measure(star(leaf, 'protocol = "linux-cubic"', "13s"))
        rates = {round(mean("f", "throughput_kbps", "late", leaf), -2) for leaf in range(12)}
        assert max(rates) == 4000
        assert len(rates) > 3
        for leaf in range(12):
            assert 0.9 < mean("f", "efficiency", "late", leaf) < 1.02

    def test_cross_traffic_takes_its_part_of_a_bursty_trace(self, measure):
        text = star({"rate": '{ trace = "lte.down" }'}, 'protocol = "linux-cubic"')
        mean = measure('flows.c = { protocol = "cbr", rate = "600kbps", leaf = 0 }\n' + text)
        assert mean("f", "throughput_kbps") / mean("f", "efficiency") == pytest.approx(
            1000, rel=1e-3
        )

    def test_the_limit_follows_the_mean_rate(self, load):
        plan = load(star({"rate": '{ trace = "lte.down" }', "delay": '"50ms"'})).plans[0]
        assert plan.hops[0].direction.limit == 2 * 1_600_000 * 0.1 / 8000

    def test_a_trace_travels_once_in_the_request(self, load):
        text = star({"rate": '{ trace = "lte.down" }', "count": 50})
        assert write_run(load(text).plans[0])["traces"] == [{"text": "1\n1\n4\n30\n", "unit": 0}]

    def test_a_changed_trace_is_run_again(self, measure, tmp_path):
        text = star({"rate": '{ trace = "lte.down" }'}) + NO_FIGURE
        measure(text)
        (tmp_path / "lte.down").write_text("1\n1\n4\n60\n")
        assert measure(text)("f", "throughput_kbps") == pytest.approx(800, rel=0.005)
        [trace] = json.loads((tmp_path / "out/manifest.json").read_text())["variants"]["default"][
            "traces"
        ]
        assert (trace["file"], trace["mean_rate"], trace["period"]) == ("lte.down", 800_000, 6e7)

    @pytest.mark.parametrize(
        ("content", "rate", "message"),
        [
            (b"", 'trace = "nowhere*"', r"rate\.trace: there is no file .*nowhere\*"),
            (b"", 'trace = "logs"', "there is no file"),
            (b"", 'trace = "t"', "t: is empty"),
            (
                b"1\r\n3\r\n2\r\n",
                'trace = "t"',
                r"study.toml: .*leaves\.0\.rate\.trace: .*t: line 3",
            ),
            (b"0,1\n", 'trace = "t"', "line 1: its rate has no unit"),
            (b"1\n\xff\n", 'trace = "t"', "line 2: is not UTF-8"),
            (b"1\n", 'trace = "t", unit = "MB/s"', r"rate\.unit: .* is no unit of rate"),
            (b"1\n", 'trace = "t", ofset = "1s"', 'did you mean "offset"'),
            (b"1\n", 'unit = "Mbps"', r"rate\.trace: this key is required"),
        ],
    )
    def test_a_bad_one_is_refused(self, load, tmp_path, content, rate, message):
        (tmp_path / "t").write_bytes(content)
        with pytest.raises(InputError, match=message):
            load(star({"rate": f"{{ {rate} }}"}))

    def test_a_scenario_that_python_has_loaded_still_finds_its_files(self, scenario, tmp_path):
        sweep = 'sweep."topology.leaves.0.rate" = [{ trace = "logs/*" }]\n'
        loaded = mcc.load(scenario(sweep + star({"rate": '{ trace = "lte.down" }'})))
        assert loaded["topology"]["leaves"][0]["rate"] == {"trace": str(tmp_path / "lte.down")}
        assert loaded["sweep"]["topology.leaves.0.rate"] == [{"trace": str(tmp_path / "logs/*")}]

    def test_a_huge_one_is_refused_unread(self, load, tmp_path):
        with (tmp_path / "t").open("wb") as file:
            file.truncate(10**9)
        with pytest.raises(InputError, match="1,000,000,000 bytes; the limit is"):
            load(star({"rate": '{ trace = "t" }'}))


def test_each_link_draws_a_delay_and_its_limit_follows(measure):
    """A full queue of 2 products takes four times the one-way delay."""
    leaf = {"rate": '"2Mbps"', "delay": '"20ms..200ms"'}
    flows = "".join(
        f'flows.{name}{i} = {{ protocol = "cbr", rate = "{rate}", leaf = {i}, {times} }}\n'
        for i in range(5)
        for name, rate, times in [
            ("low", "100kbps", 'stop = "1s"'),
            ("high", "4Mbps", 'start = "2s"'),
        ]
    )
    mean = measure(flows + star(leaf | {"count": 5}, CBR + ", count = 0"))
    delays = [mean(f"low{i}", "delay_ms") - 4 for i in range(5)]
    assert 20 < min(delays) < max(delays) - 30 < 170
    for i, delay in enumerate(delays):
        assert mean(f"high{i}", "delay_ms", "late") == pytest.approx(5 * delay + 4, abs=5)


def test_bursts_keep_the_mean(measure):
    mean = measure(star({"loss": '{ mean = "10%", burst = 3 }'}, duration="100s"))
    assert mean("f", "loss_ratio") == pytest.approx(0.1, rel=0.05)


def test_jitter_adds_half_of_itself(measure):
    mean = measure(star({"jitter": '"8ms"', "reorder": "true"}))
    assert mean("f", "delay_ms") == pytest.approx(10 + 0.8 + 4, abs=0.1)


def test_the_way_back_has_what_it_names_and_else_what_the_link_has_but_its_loss(load):
    leaf = {"loss": '"2%"', "jitter": '"1ms"', "reverse": '{ rate = "1Mbps", delay = "90ms" }'}
    there, back = (hop.direction for hop in load(star(leaf)).plans[0].hops[:2])
    assert there.at(0)[1:] == (10e6, 10e6, 0.02)
    assert back.at(0)[1:] == (1e6, 90e6, 0)
    assert (there.limit, back.limit, back.jitter) == (250, 25, 1e6)  # for a round trip of 100 ms


def test_the_first_flow_over_a_files_link_says_which_is_the_way_back(load, tmp_path):
    (tmp_path / "net.csv").write_text("a,b,9Mbps,1ms")
    plan = load("""
        duration = "1s"
        flows.first = { protocol = "tcp", from = "b", to = "a" }
        flows.second = { protocol = "tcp", from = "a", to = "b" }
        [topology]
        kind = "file"
        path = "net.csv"
        link.reverse.rate = "1Mbps"
        access = { rate = "1Gbps", delay = "1ms" }
    """).plans[0]
    assert [flow.paths[0][-1].direction.at(0).rate for flow in plan.flows] == [9e6, 1e6]


def test_on_a_graph_the_way_back_is_from_to_to_from(measure):
    mean = measure("""
        duration = "20s"
        flows.f = { protocol = "cbr", rate = "2Mbps", from = "b", to = "a" }
        [topology]
        kind = "graph"
        nodes = ["a", "b"]
        links = [{ from = "a", to = "b", rate = "9Mbps", delay = "5ms", reverse.rate = "1Mbps" }]
    """)
    assert mean("f", "throughput_kbps") == pytest.approx(1000, rel=0.01)


@pytest.mark.parametrize(
    ("leaf", "message"),
    [
        (
            {"loss": '{ mean = "80%", burst = 2 }'},
            r"loss\.burst: must be at least 4 for a mean of 80%",
        ),
        (
            {"loss": '{ mean = "1%", burst = 0.5 }'},
            r"loss\.burst: must be greater than or equal to 1",
        ),
        ({"loss": '{ mean = "1%" }'}, r"loss\.burst: this key is required"),
        ({"delay": '"9ms..1ms"'}, "ends below its beginning"),
        ({"jitter": '"1ms..5ms"'}, "jitter: must be one time, not the range"),
        ({"jitter": "5"}, "jitter: .* has no unit"),
        ({"reorder": "true"}, "reorder: has no effect without jitter"),
        ({"reverse": "{ reverse = {} }"}, r"reverse\.reverse"),
        ({"reverse": '{ queue = "lifo" }'}, r"reverse\.queue"),
        ({"down": '[["5s", "4s"]]'}, "down: the failure at 5s must end after it begins"),
        ({"down": '[["1s", "end"], ["5s", "6s"]]'}, "begins before the previous one ends"),
        ({"down": '"5s"'}, "must list spans"),
    ],
)
def test_bad_keys_are_refused(load, leaf, message):
    with pytest.raises(InputError, match=message):
        load(star(leaf))
