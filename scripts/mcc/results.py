"""A result folder as the public interface gives it: its tables, and its figures."""

from os import PathLike

from matplotlib.figure import Figure

from mcc.errors import InputError, unknown
from mcc.experiment.loading import Experiment
from mcc.figures.charts import list_charts
from mcc.folder.reading import ResultTables


class Results(ResultTables):
    """The tables of one experiment as data frames. docs/reference/results.md has the columns."""

    def __init__(self, folder: str | PathLike[str], _experiment: Experiment | None = None) -> None:
        super().__init__(folder)
        self._experiment = _experiment

    def figure(self, name: str | None = None) -> Figure:
        """A new matplotlib figure, by the name of its files; the first if none is given."""
        if self._experiment is None:
            raise InputError(
                "figures need the scenario: get these results from mcc.run, which reuses the runs"
            )
        charts = {chart.name: chart for chart in list_charts(self._experiment)}
        chart = charts.get(name or next(iter(charts)))
        if chart is None:
            raise InputError(unknown("figure", name, charts))
        figure = chart.draw(self)
        if figure is None:
            raise InputError(
                f'the figure "{chart.name}" has nothing to show: its metrics are undefined'
            )
        return figure

    def __repr__(self) -> str:
        return f"Results({str(self.folder)!r})"
