"""Which figures an experiment gets."""

from typing import TYPE_CHECKING, NamedTuple

from mcc.analysis.metrics import METRICS
from mcc.experiment.loading import Experiment
from mcc.experiment.outline import Outline, outline_plan, select_outlines
from mcc.figures.content import Content
from mcc.figures.curves import Sketch
from mcc.folder.file_names import make_slug
from mcc.folder.reading import ResultTables
from mcc.scenario import paper_index
from mcc.scenario.exhibits import RECEIVERS, Figure, parse_inches
from mcc.scenario.plan import group_of
from mcc.vocabulary import LARGE_GROUP, ContentKind

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Drawing

MOST_DEFAULT_VARIANTS = 12
CONTENT_FIGURES: dict[ContentKind, dict[str, object]] = {
    ContentKind.FILE: {
        "name": "completion",
        "kind": "cdf",
        "metrics": "completion_s",
        "against": RECEIVERS,
    },
    ContentKind.VIDEO: {
        "name": "quality",
        "metrics": ["video_kbps", "stall_ratio"],
        "together": True,
    },
}


class Chart(NamedTuple):
    """One file's worth of a scenario's figure."""

    name: str
    title: str
    figure: Figure
    variant: str | None = None  # if each has a file of its own
    number: str = ""  # in the paper

    @property
    def caption(self) -> str:
        """A figure without a title says nothing of itself."""
        if self.figure.title:
            return self.title
        return f'{self.title}: {self.name}, in the window "{self.figure.window}"'

    @property
    def files(self) -> tuple[str, str]:
        return f"{self.name}.png", f"{self.name}.pdf"

    def read(self, results: ResultTables) -> Content:
        """From the folder alone, so that all commands draw alike."""
        return Content(self.figure, self.variant, results)

    def draw(self, results: ResultTables) -> "Drawing":
        from mcc.figures import drawing

        return drawing.draw(*self.sketch(self.read(results)))

    def sketch(self, content: Content) -> Sketch:
        figure = self.figure
        title = f"{self.number}. {self.title}" if self.number else self.title
        words = (title, content.note) if figure.title else ("", "")
        width, height = (
            parse_inches(each) if each else None for each in (figure.width, figure.height)
        )
        families = content.selection.list_families()
        return Sketch(
            *words, content.axis, content.columns, content.rasters, width, height, families
        )


def list_charts(experiment: Experiment) -> list[Chart]:
    outlines = [outline_plan(plan) for plan in experiment.plans]
    numbers = paper_index.label_outputs(experiment.source)
    return make_charts(
        add_defaults(experiment.figures, outlines), outlines, experiment.title, numbers
    )


def make_charts(
    figures: list[Figure], outlines: list[Outline], title: str, numbers: dict[str, str]
) -> list[Chart]:
    charts: dict[str, Chart] = {}
    for figure in figures:
        own = figure.title if isinstance(figure.title, str) else ""
        whole = Chart(figure.name, own or title, figure)
        for chart in _split(whole, select_outlines(outlines, figure.variants)):
            name = f"{chart.name}-{len(charts)}" if chart.name.lower() in charts else chart.name
            charts[name.lower()] = chart._replace(name=name, number=numbers.get(name, ""))
    return list(charts.values())


def add_defaults(figures: list[Figure], outlines: list[Outline]) -> list[Figure]:
    """A mean says little of a large group, so it gets a figure beside the scenario's own."""
    last = [name for name in outlines[0].windows if all(name in o.windows for o in outlines)][-1]
    sizes = {outline.name: max(flow.size for flow in outline.flows) for outline in outlines}
    most = max(sizes.values())
    largest = [name for name, size in sizes.items() if size == most][:MOST_DEFAULT_VARIANTS]
    spread = Figure(name="receivers", variants=largest, against=RECEIVERS, window=last)
    lacks_spread = most >= LARGE_GROUP and all(figure.against != RECEIVERS for figure in figures)
    defaults = [Figure(name="over-time", variants=list(sizes)[:MOST_DEFAULT_VARIANTS])] + [
        Figure(name=f"against-{make_slug(key)[-60:]}", against=key, window=last)
        for key in outlines[0].variant.point
    ]
    of_content = _list_content_figures(figures, outlines)
    return (figures + of_content if figures else of_content + defaults) + [spread] * lacks_spread


def _list_content_figures(own: list[Figure], outlines: list[Outline]) -> list[Figure]:
    """For each kind of content, unless one of the scenario's own figures shows it."""
    shown = {METRICS[name].content for each in own for name in each.metrics if name in METRICS}
    figures = []
    for kind, keys in CONTENT_FIGURES.items():
        cases = [(o.name, f.name) for o in outlines for f in o.flows if f.content == kind]
        if cases and kind not in shown:
            variants = list(dict.fromkeys(name for name, _ in cases))[:MOST_DEFAULT_VARIANTS]
            flows = list(dict.fromkeys(group_of(flow) for name, flow in cases if name in variants))
            figure = Figure.parse(keys | {"variants": variants, "flows": flows})
            size = sum(flow.size for o in outlines for flow in o.flows if flow.content == kind)
            each_receiver = size < LARGE_GROUP if figure.is_over_time else None
            figures.append(figure.model_copy(update={"each_receiver": each_receiver}))
    return figures


def _split(chart: Chart, outlines: list[Outline]) -> list[Chart]:
    """Over time, each variant gets a file of its own unless the figure says otherwise."""
    figure = chart.figure
    if not figure.is_over_time or figure.together or figure.side_by_side or len(outlines) == 1:
        return [chart]
    return [
        chart._replace(
            name=f"{chart.name}-{make_slug(outline.name)}",
            title=f"{chart.title}: {figure.label(outline.name)}",
            variant=outline.name,
        )
        for outline in outlines
    ]
