"""./mcc plot: figures and tables from a result folder, without running anything."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mcc import terminal
from mcc.errors import InputError, blame, unknown
from mcc.figures.charts import Chart
from mcc.figures.gallery import Gallery
from mcc.figures.painters import paint
from mcc.figures.selection import NoValuesError, Selection
from mcc.folder.plotted import place_files
from mcc.folder.reading import ResultTables
from mcc.report.paper_table import write_paper_table
from mcc.scenario.exhibits import Exhibits, PaperTable
from mcc.scenario.files import ScenarioFile
from mcc.scenario.schema import Setup
from mcc.scenario.study import Study


def plot(folder: Path, figures: Path | None, out: Path | None, jobs: int) -> None:
    """Nothing is written until all is drawn. The manifest and the CSV files are never changed."""
    results = ResultTables(folder)
    gallery = Gallery(results)
    charts, tables = gallery.charts, gallery.tables
    with blame(str(figures or folder)), tempfile.TemporaryDirectory() as scratch:
        if figures:
            exhibits = _read_exhibits(figures)
            charts, tables = gallery.admit(exhibits), exhibits.tables
        drafts = _Drafts(results, Path(scratch))
        drafts.draw(charts, jobs)
        drafts.typeset(tables)
        files = {path.name: path.read_bytes() for path in sorted(Path(scratch).iterdir())}
        if not files:
            raise InputError("there is nothing to draw")
    target = out or folder
    is_inside = target.resolve() == folder.resolve()
    place_files(files, target, results.manifest["files"] if is_inside else [])
    for names, caption in drafts.captions.items():
        print(f"{', '.join(str(target / name) for name in names)}\n    {caption}.")
    for warning, names in drafts.warnings.items():
        terminal.tell(f"Warning for {', '.join(names)}: {warning}")


def _read_exhibits(path: Path) -> Exhibits:
    """Of a whole scenario file, the rest is ignored."""
    document = ScenarioFile(path.stem, path).read()
    known = sorted([*Study.model_fields, *Setup.model_fields])
    for key in (key for key in document if key not in known):
        raise InputError(unknown("key", key, known), key)
    exhibits = Exhibits.parse({key: document.get(key, []) for key in Exhibits.model_fields})
    if not exhibits.figures and not exhibits.tables:
        raise InputError("has no [[figures]] and no [[tables]]")
    return exhibits


class _Drafts:
    def __init__(self, results: ResultTables, scratch: Path) -> None:
        self._results = results
        self._scratch = scratch
        self.captions: dict[tuple[str, ...], str] = {}  # for the files of each
        self.warnings: dict[str, tuple[str, ...]] = {}  # and what each bears on

    def draw(self, charts: list[Chart], jobs: int) -> None:
        sketches = {}
        for chart in charts:
            with _skip_if_empty(f'the figure "{chart.name}"'):
                content = chart.read(self._results)
                sketches[self._scratch / chart.name] = chart.sketch(content)
                self.captions[chart.files] = content.note
                self._warn(chart.name, content.selection.list_warnings())
        for path, fault in paint(sketches, jobs).items():
            with blame(f'the figure "{path.name}"'):
                raise fault

    def typeset(self, tables: list[PaperTable]) -> None:
        for table in tables:
            with _skip_if_empty(f'the table "{table.name}"'):
                caption = write_paper_table(table, self._results, self._scratch)
                self.captions[f"{table.name}.tex",] = caption
                self._warn(f"{table.name}.tex", Selection(table, self._results).list_warnings())

    def _warn(self, name: str, warnings: list[str]) -> None:
        for warning in warnings:
            self.warnings[warning] = (*self.warnings.get(warning, ()), name)


@contextmanager
def _skip_if_empty(what: str) -> Iterator[None]:
    """As `run` does, since a figure with a file for each variant may have values in only some."""
    with blame(what):
        try:
            yield
        except NoValuesError as error:
            terminal.tell(f"Warning: {what} is left out: {error}")
