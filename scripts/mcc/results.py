"""A result folder as the public interface gives it: its tables, and its figures."""

from typing import TYPE_CHECKING, Any

import pandas as pd

from mcc.errors import blame
from mcc.figures.gallery import Gallery
from mcc.folder.reading import ResultTables
from mcc.folder.sweep_columns import add_sweep_columns
from mcc.scenario.variants import make_plain

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Results(ResultTables):
    """The tables of one experiment as data frames. docs/reference/results.md has the columns."""

    @property
    def figure_names(self) -> list[str]:
        """Those that `figure` takes."""
        return [chart.name for chart in Gallery(self).charts]

    def figure(self, name: str | None = None, **keys: Any) -> "Figure":
        """A new matplotlib figure, by the name of its files; the first if none is given.

        The `keys` are those of a [[figures]] entry, such as width="3.3in", and change that figure.
        If they include `kind` or `metrics`, and no figure of the folder is named, they describe a
        new one.
        """
        chart = Gallery(self).find(name, make_plain(keys))
        with blame(f'the figure "{chart.name}"'):
            return chart.draw(self)

    def _vouch_for(self, table: pd.DataFrame) -> pd.DataFrame:
        """Every table comes this way, and gets the columns of its sweep."""
        outlines = self.outlines if "variants" in self.manifest else []
        return add_sweep_columns(super()._vouch_for(table), [each.variant for each in outlines])

    def __repr__(self) -> str:
        return f"Results({str(self.folder)!r})"
