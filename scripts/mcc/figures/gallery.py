"""The figures and tables that a result folder can give, without its scenario file."""

from typing import Any

from mcc.analysis.metrics import METRICS
from mcc.errors import InputError, blame, inside, unknown
from mcc.experiment.exhibit_checks import check_exhibit, check_labels
from mcc.figures.charts import Chart, add_defaults, make_charts
from mcc.folder.manifest import MANIFEST, read_own_metrics
from mcc.folder.reading import ResultTables
from mcc.scenario.exhibits import Exhibit, Exhibits, Figure


class Gallery:
    def __init__(self, results: ResultTables) -> None:
        self._manifest = manifest = results.manifest
        if "variants" not in manifest:
            inner = [str(path.parent) for path in sorted(results.folder.glob(f"*/**/{MANIFEST}"))]
            hint = f", such as {inner[0]}" if inner else ""
            raise InputError(f"holds several experiments; name one{hint}", str(results.folder))
        self._outlines = results.outlines
        with blame(str(results.folder / MANIFEST)):
            own = Exhibits.parse({key: manifest.get(key, []) for key in Exhibits.model_fields})
        self.tables = own.tables
        self.charts = self._make(add_defaults(own.figures, self._outlines), manifest["in_paper"])

    def admit(self, exhibits: Exhibits) -> list[Chart]:
        """Checks entries that are not the folder's own, and gives the charts of their figures."""
        for key in Exhibits.model_fields:
            for index, entry in enumerate(getattr(exhibits, key)):
                with inside(f"{key}.{index}"):
                    self._check(entry)
        # A figure that is as it was still stands for the paper's, and keeps its number.
        given = [figure.model_dump() for figure in exhibits.figures]
        numbers = {c.name: c.number for c in self.charts if c.figure.model_dump() in given}
        return self._make(exhibits.figures, numbers)

    def find(self, name: str | None, keys: dict[str, Any]) -> Chart:
        """One of the folder's, changed by `keys`; or a new one, if they say what it shows."""
        charts = {chart.name: chart for chart in self.charts}
        if name not in charts and {"kind", "metrics"} & keys.keys():
            base: dict[str, Any] = {"name": name or "figure"}
        elif not (chart := charts.get(name or next(iter(charts)))):
            raise InputError(unknown("figure", name, charts))
        elif not keys:
            return chart
        else:
            base = chart.figure.model_dump(exclude_unset=True)
            if chart.variant and "variants" not in keys:
                base = {"title": chart.title} | base | {"variants": [chart.variant]}
        figure = Figure.parse(base | keys)
        self._check(figure)
        return self._make([figure.model_copy(update={"together": True})], {})[0]

    def _check(self, entry: Exhibit) -> None:
        metrics = METRICS | read_own_metrics(self._manifest)
        check_exhibit(entry, self._outlines, metrics)
        check_labels(entry, self._outlines, metrics)

    def _make(self, figures: list[Figure], numbers: dict[str, str]) -> list[Chart]:
        return make_charts(figures, self._outlines, self._manifest["title"], numbers)
