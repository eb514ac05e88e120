"""The parts of a variant's name, as columns to group and filter by."""

from typing import Any

import pandas as pd

from mcc.scenario.variants import DEFAULT, Variant, show


def add_sweep_columns(table: pd.DataFrame, variants: list[Variant]) -> pd.DataFrame:
    """One for the variant's name without its sweep, and one for each swept key."""
    keys = variants[0].point if variants else {}
    if not keys or "variant" not in table:
        return table
    columns = {"base_variant": {each.name: each.base or DEFAULT for each in variants}}
    columns |= {key: {each.name: each.point[key] for each in variants} for key in keys}
    return table.assign(**{key: _spread(table["variant"], each) for key, each in columns.items()})


def _spread(names: "pd.Series[str]", values: dict[str, Any]) -> "pd.Series[Any]":
    """Text sorts in the order of the sweep, so that 100ms does not come before 20ms."""
    if all(isinstance(value, int | float) for value in values.values()):
        return names.map(values)
    texts = {name: show(value) for name, value in values.items()}
    order = pd.CategoricalDtype(list(dict.fromkeys(texts.values())), ordered=True)
    return names.map(texts).astype(order)
