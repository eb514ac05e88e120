"""./mcc validate linux."""

import os
from typing import Any

import pandas as pd

from mcc import terminal
from mcc.campaign.options import Options
from mcc.campaign.runner import Campaign
from mcc.commands.run import RESULTS
from mcc.emulation.running import Emulation
from mcc.errors import RunError
from mcc.folder.reading import ResultTables
from mcc.installation import COMMAND, IS_INSTALLED, ROOT
from mcc.process import count_cores
from mcc.report.cells import show_estimate
from mcc.scenario import files
from mcc.vocabulary import ALL

PAGE = ROOT / "docs/protocols/linux-comparison.md"
_BUNDLED = ("tcp/beside-linux", "reliable/beside-libnorm", "emulation/unequal-leaves")
_METRICS = {"throughput_kbps": "kb/s", "delay_ms": "delay in ms", "completion_s": "seconds"}
_KEYS = ["variant", "flow", "receiver", "metric"]
_TRIES = 3  # for a run that the machine has held up
_NOTABLE = 0.15


def validate_linux(names: tuple[str, ...], options: Options) -> None:
    chosen = files.choose(names or _BUNDLED)
    folders = [RESULTS / "validation" / file.name for file in chosen]
    emulations = [
        Emulation(file, [ALL], [], folder / "real", options)
        for file, folder in zip(chosen, folders, strict=True)
    ]
    sections, runs = [], []
    for file, folder, emulation in zip(chosen, folders, emulations, strict=True):
        with (
            Campaign(Options()) as campaign,
            campaign.carry_out(campaign.plan(file, [], folder / "simulated")) as simulated,
            emulation.carry_out(_TRIES) as real,
        ):
            sections.append(write_section(file.source, simulated, real))
            runs += [run for each in real.manifest["emulation"]["runs"].values() for run in each]
    page = write_page(sections, runs, options)
    print(page, end="")
    if not names and not IS_INSTALLED:
        PAGE.write_text(page, encoding="utf-8")
        terminal.tell(f"Rewritten: {PAGE}")
    if late := sum(run["is_late"] for run in runs):
        raise RunError(
            f"{late} of {len(runs)} runs did not keep to real time in {_TRIES} tries. They are no "
            "measurement, so their variants are left out. Use an idle machine, or fewer --jobs."
        )


def write_page(sections: list[str], runs: list[dict[str, Any]], options: Options) -> str:
    return "\n\n".join(["# Side by side with Linux", _describe(runs, options), *sections]) + "\n"


def write_section(source: str, simulated: ResultTables, real: ResultTables) -> str:
    runs = real.manifest["emulation"]["runs"]
    late = [name for name, own in runs.items() if any(run["is_late"] for run in own)]
    about = f"The scenario is `{source}`."
    if late:
        about += " These variants are left out, since some of their runs were late:\n"
        about += ", ".join(f'"{name}"' for name in late) + "."
    return "\n\n".join([f"## {real.manifest['title']}", about, _write_table(simulated, real, late)])


def _describe(runs: list[dict[str, Any]], options: Options) -> str:
    kernel = ".".join(os.uname().release.split(".")[:2])
    kept = [max(run["late_p99_ms"], run["ends_late_p99_ms"]) for run in runs if not run["is_late"]]
    return (
        f"`{COMMAND} validate linux` writes this page. It simulates each scenario over "
        f"{Options.seeds} seeds, and emulates it over\n{options.seeds} with all flows real. "
        "The values are means with their 95% confidence intervals, in the scenario's last\n"
        "window, or for a file over the whole run. "
        f"A difference is bold if it exceeds {_NOTABLE:.0%} beyond the two intervals.\n\n"
        f"The machine had Linux {kernel} and {count_cores()} cores, and made {options.jobs} runs "
        f"at once. Of the {len(runs)} runs, {len(kept)} kept to real time.\nIn each of those, "
        f"99% of the packets were at most {max(kept, default=0):.2g} ms late."
    )


def _write_table(simulated: ResultTables, real: ResultTables, left_out: list[str]) -> str:
    both = _select(simulated).merge(_select(real), on=_KEYS, suffixes=("", "_real"))
    lines = ["| Variant | Flow | Receiver | Measure | Simulated | Real | Simulated over real |"]
    lines.append("|---" * 7 + "|")
    for row in both[~both["variant"].isin(left_out)].to_dict("records"):
        ours, theirs = row["mean"], row["mean_real"]
        excess = abs(ours - theirs) - pd.Series([row["ci95"], row["ci95_real"]]).sum()
        difference = f"{ours / theirs - 1:+z.0%}" if theirs else ""
        cells = [
            *(str(row[key]).replace("|", "\\|") for key in ("variant", "flow")),
            f"{row['receiver']:.0f}",
            _METRICS[row["metric"]],
            show_estimate(ours, row["ci95"]),
            show_estimate(theirs, row["ci95_real"]),
            f"**{difference}**" if difference and excess > _NOTABLE * theirs else difference,
        ]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def _select(results: ResultTables) -> pd.DataFrame:
    """Of each receiver: the time for its file, or else its throughput and delay."""
    rows = results.summary[results.summary["receiver"].notna()]
    variants = results.manifest["variants"]
    last = rows["variant"].map({name: list(each["windows"])[-1] for name, each in variants.items()})
    with_files = {
        (name, flow["name"])
        for name, variant in variants.items()
        for flow in variant["flows"]
        if flow.get("content", {}).get("kind") == "file"
    }
    has_file = pd.MultiIndex.from_frame(rows[["variant", "flow"]]).isin(with_files)
    is_time = rows["metric"] == "completion_s"
    is_shown = (rows["window"] == last.mask(has_file, ALL)) & (is_time == has_file)
    return rows[is_shown & rows["metric"].isin(_METRICS)]
