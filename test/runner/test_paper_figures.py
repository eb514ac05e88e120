"""Figures and tables for a paper, from a folder whose numbers were chosen by hand."""

import json
import re
import shutil

import matplotlib
import numpy as np
import pytest

from legibility import find_faults
from mcc import ROOT, InputError, Results
from mcc.figures.curves import Axis, Curve
from mcc.figures.drawing import draw
from samples import DUMBBELL, contents

# For each variant, the throughput in kb/s of its three receivers with seeds 1 and 2.
RATES = {
    "fast_&_1%": [[1000, 2000, 3000], [2000, 4000, 6000]],  # the means are 2000 and 4000
    "slow": [[0, 300, 600], [0, 300, 600]],  # receiver 0 is absent
}
T_975 = 12.706  # Student's t for two values. Their interval is this times half their distance.
PRINTED = {"subject": "s", "source": "s", "metric": "throughput_kbps", "flows": "video"}


def write_folder(folder, rates, sweep=None, shares=None):
    """`sweep` makes the variants' names the values of a key. `shares` are their free rates."""
    runs = ["variant,seed,window,flow,receiver,metric,value"]
    series = ["variant,flow,receiver,metric,time_s,n,mean,ci95,first_run"]
    variants = {}
    for key, seeds in rates.items():
        name = f"{sweep}={key}" if sweep else key
        variants[name] = {
            "windows": {"all": [0, 4 * 10**9]},
            "flows": [{"name": "video", "protocol": "era", "receivers": [{}] * len(seeds[0])}],
            "sweep": {sweep: key} if sweep else {},
            "runs": len(seeds),
        }
        for seed, values in enumerate(seeds, 1):
            head = f"{name},{seed},all,video"
            runs += [f"{head},,throughput_kbps,{np.mean(values)}", f"{head},,loss_ratio,0"]
            runs += [f"{head},{i},throughput_kbps,{rate}" for i, rate in enumerate(values)]
            runs += [f"{head},{i},presence,{int(rate > 0)}" for i, rate in enumerate(values)]
            if name == "slow" and seed == 1:
                runs += [f"{head},,convergence_s,0.25", f"{head},1,convergence_s,0.25"]
        for second in range(4):
            series += [f"{name},video,,throughput_kbps,{second},2,{np.mean(seeds)},100,0"]
            share = (shares or {}).get(key, 5000)
            series += [f"{name},video,,fair_share_kbps,{second},2,{share},0,{share}"]
    warnings = ["variant,flow,kind,runs,message", "slow,video,starved,2,It quit."]
    tables = {"runs.csv": runs, "series.csv": series, "warnings.csv": warnings}
    manifest = {
        "format": 1,
        "mcc": "0.1.0",
        "title": "A title that is much too long for one line of a narrow column",
        "seeds": [1, 2],
        "variants": variants,
        "published": [PRINTED | {"value": 3500.0, "variants": list(variants)[:1]}],
        "in_paper": {},
        "files": list(tables),
    }
    folder.mkdir()
    (folder / "manifest.json").write_text(json.dumps(manifest))
    for name, rows in tables.items():
        (folder / name).write_text("\n".join(rows) + "\n")
    return Results(folder)


@pytest.fixture
def results(tmp_path):
    return write_folder(tmp_path / "out", RATES)


@pytest.fixture
def plot(mcc, results, tmp_path):
    def run(text, *words):
        (tmp_path / "paper.toml").write_text(text)
        return mcc("plot", "out", "--figures", "paper.toml", *words)

    return run


def test_bars_have_the_means_intervals_and_printed_value_in_one_unit(results):
    labels = {"slow": "Slow", "throughput_kbps": "Goodput"}
    (axes,) = results.figure(kind="bars", metrics="throughput_kbps", labels=labels).axes
    assert axes.get_ylabel() == "Goodput (Mb/s)"
    assert [label.get_text() for label in axes.get_xticklabels()] == ["fast_&_1%", "Slow"]
    assert [bar.get_height() for bar in axes.patches] == pytest.approx([3, 0.3])
    intervals, _, printed, *_ = axes.collections
    assert intervals.get_segments()[0][:, 1] == pytest.approx([0, 3 + T_975], abs=0.001)
    assert printed.get_offsets().tolist() == [[0, 3.5]]


def test_a_unit_converts_the_band_and_the_reference_line_too(results):
    (axes,) = results.figure(metrics="throughput_kbps", variants="slow", unit="bps").axes
    assert [line.get_ydata()[0] for line in axes.lines] == [300_000, 5_000_000]
    assert set(axes.collections[0].get_paths()[0].vertices[:, 1]) == {200_000, 400_000}


@pytest.mark.parametrize(
    ("shares", "lines"),
    [({}, {"free rate": 5}), ({"b": 2000}, {"free rate (a; c)": 5, "free rate (b)": 2})],
)
def test_reference_lines_that_differ_name_their_variants(tmp_path, shares, lines):
    results = write_folder(tmp_path / "out", dict.fromkeys("abc", RATES["slow"]), shares=shares)
    (axes,) = results.figure(metrics="throughput_kbps").axes
    assert {line.get_label(): line.get_ydata()[0] for line in axes.lines[3:]} == lines
    assert len({line.get_color() for line in axes.lines[3:]}) == len(lines)


def test_a_variant_keeps_its_look_unless_two_would_share_a_colour(tmp_path):
    results = write_folder(tmp_path / "out", dict.fromkeys("abcdefgh", RATES["slow"]))

    def looks(kind, variants):
        figure = results.figure(kind=kind, metrics="throughput_kbps", variants=tuple(variants))
        return {each.get_label(): each.get_color() for each in figure.axes[0].lines}

    assert looks("cdf", "db").items() <= looks("lines", "abcd").items()
    assert len(set(looks("cdf", "ah").values())) == 2  # there are seven colours


def test_a_bar_says_if_it_is_undefined_or_of_fewer_seeds(results):
    (axes,) = results.figure(kind="bars", metrics="convergence_s").axes
    assert [text.get_text() for text in axes.texts] == ["n/a", "n=1"]
    assert (axes.get_ylabel(), axes.patches[0].get_height()) == ("Convergence (ms)", 250)


def test_a_cdf_pools_the_receivers_that_are_present(results):
    rates, times = results.figure(kind="cdf", metrics=["throughput_kbps", "convergence_s"]).axes
    fast, slow = rates.lines
    assert fast.get_drawstyle() == "steps-post"
    assert fast.get_xdata() == pytest.approx([1, 1, 2, 3, 4, 6])
    assert 6 * fast.get_ydata() == pytest.approx([0, 1, 3, 4, 5, 6])
    assert slow.get_xydata() == pytest.approx(np.array([[0.3, 0], [0.3, 0.5], [0.6, 1]]))
    assert "slow: 1 of 4 defined; undefined for “fast_&_1%”" in times.get_xlabel()


def test_a_cdf_over_seeds_takes_the_flows_means(results):
    (axes,) = results.figure(kind="cdf", against="seeds", metrics="throughput_kbps").axes
    assert axes.lines[0].get_xydata().tolist() == [[2, 0], [2, 0.5], [4, 1]]


def test_a_panel_of_zeros_is_drawn_only_if_its_metric_is_named(results):
    assert [axes.get_ylabel() for axes in results.figure(kind="bars").axes] == ["Throughput (Mb/s)"]
    assert len(results.figure(kind="bars", metrics=["throughput_kbps", "loss_ratio"]).axes) == 2


@pytest.mark.parametrize(
    ("values", "style", "label"),
    [(["red", "codel"], "None", "key"), (["1%", "5%"], "-", "key (%)")],
)
def test_a_line_joins_quantities_but_not_categories(tmp_path, values, style, label):
    results = write_folder(tmp_path / "out", dict.fromkeys(values, RATES["slow"]), sweep="key")
    (axes,) = results.figure(against="key", metrics="throughput_kbps").axes
    assert ([line.get_linestyle() for line in axes.lines], axes.get_xlabel()) == ([style], label)


def test_the_intervals_of_two_lines_stand_apart():
    curves = [Curve(name, np.array([500.0, 600]), np.ones(2), np.ones(2)) for name in "ab"]
    (axes,) = draw("", "", Axis("Size"), {"": {"Rate": curves}}, []).axes
    one, twin = (each.get_transform().transform((500, 0))[0] for each in axes.collections)
    assert (twin - one) * 72 / axes.figure.dpi >= 1.5  # in points; an interval is 1 wide


LONG = "a long name with $x_1$ and_a_word_that_is_wider_than_any_column_of_a_paper_could_be"


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("bars", [f"protocol-{number}" for number in range(13)]),
        ("bars", [f"protocol-{number}" for number in range(5)]),
        ("bars", [LONG, "short"]),
        ("cdf", [LONG, "short"]),
        ("lines", [f"protocol-{number}" for number in range(13)]),
    ],
)
def test_no_text_is_small_clipped_or_overlapping_in_a_column(tmp_path, kind, names):
    results = write_folder(tmp_path / "out", dict.fromkeys(names, RATES["fast_&_1%"]))
    figure = results.figure(kind=kind, metrics="throughput_kbps", width="3.3in", unit="kbps")
    assert find_faults(figure) == []
    lines = [line for line in figure.axes[0].lines if line.get_label() in names]
    assert len({(line.get_marker(), line.get_linestyle()) for line in lines[:10]}) == len(
        lines[:10]
    )


def test_the_check_of_the_text_finds_each_fault(results):
    figure = results.figure(kind="bars", metrics="throughput_kbps", width="3.3in", title=False)
    figure.text(0.5, 0.5, "small", size=6)
    figure.text(0.5, 0.5, "far too long to end within the figure")
    assert [fault.split(":")[0] for fault in find_faults(figure)] == ["small", "clipped", "overlap"]


def test_a_pdf_has_its_size_and_fonts_whatever_the_users_settings(results, tmp_path):
    figure = results.figure(kind="bars", width="8.89cm", height="2in", title=False)
    with matplotlib.rc_context({"savefig.bbox": "tight", "pdf.fonttype": 3}):
        figure.savefig(tmp_path / "own.pdf")
    content = (tmp_path / "own.pdf").read_bytes()
    assert re.search(rb"/MediaBox \[ 0 0 252(\.0*)? 144 \]", content)  # 3.5 by 2 inches
    assert b"/Type3" not in content
    assert (figure.axes[0].get_title("left"), figure.get_supxlabel()) == ("", "")


def test_figures_are_found_by_name_and_changed_by_keys(results):
    assert results.figure_names == ["over-time-fast-1", "over-time-slow"]
    figure = results.figure("over-time-slow", title="Mine", reference_lines=False)
    assert figure.axes[0].get_title("left") == "Mine"
    assert [line.get_ydata()[0] for line in figure.axes[0].lines] == [300]
    with pytest.raises(InputError, match='unknown figure "over-time-slo"'):
        results.figure("over-time-slo", width="3in")


TABLE = """
[[tables]]
name = "t"
metrics = ["throughput_kbps", "convergence_s"]
unit = "s"
labels = { variants = "Protocol" }
"""


def test_a_table_is_ready_to_paste(plot, tmp_path):
    status, output, errors = plot(TABLE)
    assert (status, output.split()[0]) == (0, "out/t.tex")
    assert 'variant "slow", flow "video", starved: It quit.' in errors
    assert (tmp_path / "out/t.tex").read_text().splitlines()[1:] == [
        r"\begin{tabular}{@{}lrr@{}}",
        r"\toprule",
        r"Protocol & Throughput & Convergence \\",
        r" & (Mb/s) & (s) \\",
        r"\midrule",
        r"fast\_\&\_1\% & 3.00 $\pm$ 12.71 & -- \\",
        r"slow & 0.30 $\pm$ \phantom{0}0.00 & ($n=1$) 0.250 \\",
        r"\bottomrule",
        r"\end{tabular}",
    ]
    assert plot(TABLE + 'variants = "fast_&_1%"')[2] == ""


def test_a_small_mean_keeps_two_digits_and_a_label_its_hyphens(plot, tmp_path):
    shutil.rmtree(tmp_path / "out")
    write_folder(tmp_path / "out", {"a--b": [[1234], [1234]], "c": [[22], [22]]})
    assert plot(TABLE)[0] == 0
    rows = (tmp_path / "out/t.tex").read_text().splitlines()[6:8]
    assert [row.split(" $")[0] for row in rows] == ["a-{}-b & 1.234", "c & 0.022"]


@pytest.mark.parametrize("metrics", ['"jain_index"', '["jain_index", "throughput_kbps"]'])
def test_a_metric_of_all_flows_says_what_it_needs(plot, metrics):
    errors = plot(f'[[tables]]\nname = "t"\nmetrics = {metrics}')[2]
    assert 'jain_index needs flows = "all"' in errors


@pytest.mark.parametrize(("flows", "is_warned"), [("video", True), ("all", False)])
def test_a_run_says_so_too(mcc, scenario, without_figures, flows, is_warned):
    table = f'[[tables]]\nname = "t"\nmetrics = ["jain_index", "loss_ratio"]\nflows = "{flows}"'
    status, _, errors = mcc("run", scenario(DUMBBELL + table), "--seeds", 1)
    assert status == 0, errors
    assert ('in "t", jain_index needs flows = "all"' in errors) == is_warned


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('variants = "slo"', 'figures.0.variants: unknown variant "slo"'),
        ('flows = "ftp"', 'figures.0.flows: unknown flow "ftp"'),
        ('window = "late"', 'figures.0.window: unknown window "late"'),
        ('metrics = ["speed"]', "figures.0.metrics: unknown metric"),
        ('labels = { fast = "F" }', 'figures.0.labels: unknown name "fast"'),
        ('labels = { slow = "fast_&_1%" }', 'figures.0.labels: "fast_&_1%" and "slow" would'),
        ('labels = { a.b = "B" }', 'figures.0.labels: put a name with dots in quotes: "a.b" = "B"'),
        ('kind = "cdf"\naxis = "Rate"', "figures.0.axis: a CDF has its metric there"),
        ('[[tables]]\nname = "my table"', "tables.0.name: must be 1 to 80 letters, digits"),
        ('unit = "ms"', 'figures.0.unit: "ms" does not suit throughput_kbps'),
        ('unit = { level = "Mbps" }', 'figures.0.unit: "Mbps" does not suit level'),
        ("width = 3.3", 'figures.0.width: cannot read "3.3"'),
        (
            'kind = "bars"\nheight = "1in"\nwidth = "2in"',
            'the figure "f": height: must be at least',
        ),
        ('kind = "bars"\nagainst = "seeds"', "figures.0.against: unknown axis for bars"),
        ('[[tables]]\nname = "Summary"', "tables.0.name: mcc writes Summary.tex itself"),
        ('[[table]]\nname = "t"', 'table: unknown key "table"'),
    ],
)
def test_a_fault_is_named_and_nothing_is_written(plot, results, keys, message):
    before = contents(results.folder)
    status, _, errors = plot(f'[[figures]]\nname = "f"\n{keys}')
    assert status == 2
    assert f"paper.toml: {message}" in errors
    assert contents(results.folder) == before


def test_plot_replaces_its_own_files_but_not_the_users(plot, tmp_path):
    table = tmp_path / "paper/t.tex"
    assert plot(TABLE, "--out", "paper")[0] == plot(TABLE + "digits = 2", "--out", "paper")[0] == 0
    assert "3.0 " in table.read_text()
    table.write_text("edited")
    status, _, errors = plot(TABLE, "--out", "paper")
    assert (status, table.read_text()) == (2, "edited")
    assert "t.tex: plot did not write this file" in errors


def test_plot_draws_what_run_drew_and_a_later_run_still_works(mcc, scenario, tmp_path):
    figure = '[[figures]]\nname = "f"\nkind = "bars"\nmetrics = "level"\n'
    out = tmp_path / "out"
    assert mcc("run", scenario(DUMBBELL + figure + TABLE), "--seeds", 1, "--out", out)[0] == 0
    shutil.rmtree(out / ".runs")
    assert mcc("plot", out, "--out", "again")[0] == 0
    again = contents(tmp_path / "again")
    assert all(again[name] == (out / name).read_bytes() for name in ("f.png", "f.pdf", "t.tex"))

    kept, taken = (TABLE.replace('"t"', f'"{name}"') for name in ("kept", "taken"))
    assert mcc("plot", out, "--figures", scenario(DUMBBELL + kept + taken))[0] == 0
    status, _, errors = mcc("run", scenario(DUMBBELL + figure + taken), "--seeds", 2, "--out", out)
    assert status == 0
    assert {file.stem for file in out.glob("*.tex")} == {"summary", "kept", "taken"}
    assert "2 seeds" in (out / "taken.tex").read_text()
    assert "so run it again: kept.tex" in errors


def test_a_folder_of_the_release_gives_old_and_new_figures():
    results = Results(ROOT / "test/release/results")
    assert results.figure().axes[0].get_xlabel() == "Percentile of the receivers"
    (line,) = results.figure(kind="cdf", metrics="throughput_kbps").axes[0].lines
    assert 18 * line.get_ydata() == pytest.approx(np.round(18 * line.get_ydata()))  # 9 by 2 seeds
    assert line.get_ydata()[-1] == 1


def test_a_folder_of_several_experiments_names_one(mcc, results, tmp_path):
    (tmp_path / "manifest.json").write_text('{"format": 1, "scenarios": ["out"]}')
    status, _, errors = mcc("plot", ".")
    assert status == 2
    assert "holds several experiments; name one, such as out" in errors
