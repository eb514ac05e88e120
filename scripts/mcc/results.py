"""A result folder as the public interface gives it: its tables, and its figures."""

from os import PathLike
from typing import Any

from matplotlib.figure import Figure

from mcc.errors import blame
from mcc.figures.gallery import Gallery
from mcc.folder.reading import ResultTables


class Results(ResultTables):
    """The tables of one experiment as data frames. docs/reference/results.md has the columns."""

    def __init__(self, folder: str | PathLike[str], _owner: object = None) -> None:
        super().__init__(folder)
        self._owner = _owner  # a temporary folder lasts for as long as this does

    @property
    def figure_names(self) -> list[str]:
        """Those that `figure` takes."""
        return [chart.name for chart in Gallery(self).charts]

    def figure(self, name: str | None = None, **keys: Any) -> Figure:
        """A new matplotlib figure, by the name of its files; the first if none is given.

        The `keys` are those of a [[figures]] entry, such as width="3.3in", and change that figure.
        If they include `kind` or `metrics`, and no figure of the folder is named, they describe a
        new one.
        """
        chart = Gallery(self).find(name, keys)
        with blame(f'the figure "{chart.name}"'):
            return chart.draw(self)

    def __repr__(self) -> str:
        return f"Results({str(self.folder)!r})"
