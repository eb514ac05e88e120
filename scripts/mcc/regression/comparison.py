"""Which means differ beyond noise."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import ndtri, stdtr, stdtrit

from mcc import terminal
from mcc.analysis.steps import Floats
from mcc.errors import InputError
from mcc.folder.manifest import MANIFEST, read_manifest
from mcc.folder.reading import ResultTables
from mcc.regression.integrity import read_whole_runs

KEYS = ["scenario", "variant", "window", "flow", "receiver", "metric"]
LEAST_CHANGE = 0.05
# The chance of any false alarm in a whole comparison. It is below the usual 5%, because metrics
# such as a loss near 0 have heavier tails than the tests assume.
FALSE_ALARMS = 0.01
LEAST_CHANCE = 1e-300  # a smaller one would round to 0, which stands for no noise at all
POWER = 0.8  # the chance that the seeds which we advise would show a change
OWN_ROW = -1  # stands for the empty receiver, so that keys can be matched


def open_experiments(folder: Path) -> dict[str, ResultTables]:
    """Those of a reproduction by their names, or the one of a run."""
    manifest = read_manifest(folder)
    if "scenarios" in manifest:
        experiments = {name: ResultTables(folder / name) for name in manifest["scenarios"]}
        if any(results.manifest["build"] != manifest["build"] for results in experiments.values()):
            raise InputError("holds results of two builds; run its command again", str(folder))
        return experiments
    if "scenario" not in manifest:
        raise InputError("is damaged: it names no scenario", str(folder / MANIFEST))
    return {manifest["scenario"]: ResultTables(folder)}


def compare_folders(old: Path, new: Path) -> pd.DataFrame:
    before, after = open_experiments(old), open_experiments(new)
    for results in (*before.values(), *after.values()):
        if "emulation" in results.manifest and "late" in set(results.warnings["kind"]):
            terminal.tell(f"Warning: {results.folder} has late runs, which are no measurement.")
    if len(before) == len(after) == 1:  # a scenario's file may have been renamed
        before = dict(zip(after, before.values(), strict=True))
    if not before.keys() & after.keys():
        raise InputError(f"{old} and {new} have no scenario in common")
    return compare_runs(
        *(
            pd.concat(
                [read_whole_runs(results).assign(scenario=name) for name, results in side.items()]
            )
            for side in (before, after)
        )
    )


def describe(runs: pd.DataFrame) -> pd.DataFrame:
    """`n`, `mean` and the `deviation` of single runs, indexed by the keys."""
    groups = runs.fillna({"receiver": OWN_ROW}).groupby(KEYS, sort=False)["value"]
    return pd.DataFrame(groups.agg(n="count", mean="mean", deviation="std"))


def compare_runs(old: pd.DataFrame, new: pd.DataFrame) -> pd.DataFrame:
    """Paired where both have the same seeds, or one has them all; else by Welch's test."""
    table = _join(describe(old), describe(new))
    pairs = old.merge(new, on=[*KEYS, "seed"])
    paired = describe(pairs.assign(value=pairs["value_y"] - pairs["value_x"])).reindex(table.index)
    old_paired = describe(pairs.assign(value=pairs["value_x"])).reindex(table.index)
    is_paired = (paired["n"] == table[["old_n", "new_n"]].min(axis=1)) & (paired["n"] > 1)
    evidence = {
        "test": "paired",
        "difference": paired["mean"],
        "base": old_paired["mean"],
        "variance": paired["deviation"] ** 2 / paired["n"],
        "freedom": paired["n"] - 1,
        "variance_of_one": paired["deviation"] ** 2,
    }
    return _judge(
        table.assign(**{key: table[key].mask(is_paired, each) for key, each in evidence.items()})
    )


def compare_means(old: pd.DataFrame, new: pd.DataFrame) -> pd.DataFrame:
    """By Welch's test, from two tables such as `describe` gives."""
    return _judge(_join(old, new))


def _join(old: pd.DataFrame, new: pd.DataFrame) -> pd.DataFrame:
    table = pd.concat([old.add_prefix("old_"), new.add_prefix("new_")], axis=1)
    if table[["old_n", "new_n"]].dropna().empty:
        raise InputError("the two have no variant, window and flow in common")
    variances = [table[f"{side}_deviation"] ** 2 / table[f"{side}_n"] for side in ("old", "new")]
    variance = variances[0] + variances[1]
    freedom = variance**2 / (
        variances[0] ** 2 / (table["old_n"] - 1) + variances[1] ** 2 / (table["new_n"] - 1)
    )
    return table.assign(
        test="Welch",
        difference=table["new_mean"] - table["old_mean"],
        base=table["old_mean"],
        variance=variance,  # of the difference
        freedom=freedom,
        variance_of_one=table["old_deviation"] ** 2 + table["new_deviation"] ** 2,  # with one seed
    )


def _relative(difference: "pd.Series[float]", old: "pd.Series[float]") -> "pd.Series[float]":
    return (difference / old.abs()).mask(difference.abs() < 1e-9, 0.0)


def _find_chance(
    difference: "pd.Series[float]", variance: "pd.Series[float]", freedom: "pd.Series[float]"
) -> "pd.Series[float]":
    """Two-sided, by Student's t. Without any noise, any difference is certain."""
    chance = 2 * stdtr(freedom.to_numpy(float), -(difference.abs() / variance**0.5).to_numpy(float))
    chance = np.maximum(chance, LEAST_CHANCE)
    return pd.Series(chance, difference.index).mask(variance == 0, (difference == 0).astype(float))


def holm(chances: Floats) -> Floats:
    """Each chance, corrected for their number by Holm's method."""
    order = np.argsort(chances)
    corrected = np.empty_like(chances)
    corrected[order] = np.maximum.accumulate(chances[order] * np.arange(len(chances), 0, -1))
    return corrected.clip(max=1)


def _judge(table: pd.DataFrame) -> pd.DataFrame:
    table["change"] = _relative(table["difference"], table["base"])
    table["p"] = _find_chance(table["difference"], table["variance"], table["freedom"])
    is_tested = table["p"].notna()
    table.loc[is_tested, "p"] = holm(table.loc[is_tested, "p"].to_numpy(float))
    runs = table.groupby(["scenario", "variant"], sort=False)[["old_n", "new_n"]].transform("max")
    is_large = table["change"].abs() >= LEAST_CHANGE
    outcomes = {
        # One that only some runs define may be missing by chance.
        "gone": table["new_n"].isna()
        & (table["old_n"] == runs["old_n"])
        & ((runs["old_n"] >= 10) | ~_has_neighbours(table)),
        "new": table["old_n"].isna(),
        "changed": is_large & (table["p"] < FALSE_ALARMS),
        "untested": table["new_n"].isna() | (is_large & ~is_tested),
    }
    table["outcome"] = np.select(list(outcomes.values()), list(outcomes), "same")
    is_unproven = (is_large & (table["outcome"] == "same")).to_numpy()
    table = table.reset_index().astype({"receiver": "Int64"})
    table = table.join(_find_reach(table, table[is_unproven]))
    table["receiver"] = table["receiver"].mask(table["receiver"] == OWN_ROW)
    means = ["old_n", "old_mean", "new_n", "new_mean"]
    return table[[*KEYS, *means, "change", "test", "p", "outcome", "detectable", "seeds_needed"]]


def _find_reach(table: pd.DataFrame, rows: pd.DataFrame) -> pd.DataFrame:
    """For `rows`, the least change that would have counted, and the seeds that theirs needs."""
    # Holm's method stopped at this level, which it shares out among the means that are left.
    tail = FALSE_ALARMS / max((table["p"] >= FALSE_ALARMS).sum(), 1) / 2
    least = -stdtrit(rows["freedom"].to_numpy(float), tail) * rows["variance"] ** 0.5
    # The normal approximation, with Guenther's term for the t test's unknown variance.
    noise = rows["variance_of_one"] / rows["difference"] ** 2
    seeds = (ndtri(POWER) - ndtri(tail)) ** 2 * noise + ndtri(tail) ** 2 / 2
    return pd.DataFrame({"detectable": least / rows["base"].abs(), "seeds_needed": np.ceil(seeds)})


def _has_neighbours(table: pd.DataFrame) -> "pd.Series[bool]":
    """Whether the new results have any metric of the same flow and window."""
    return table.groupby(KEYS[:-1], sort=False)["new_n"].transform("count") > 0
