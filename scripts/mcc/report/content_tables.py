"""What the flows with a file or a video have delivered, as rows of text."""

from mcc.analysis.metrics import METRICS
from mcc.folder.reading import ResultTables
from mcc.report.cells import summarise_flows, tabulate
from mcc.text_table import TextTable
from mcc.vocabulary import ContentKind

NOTES = {
    ContentKind.FILE: "Completed is the share of the receivers that have the file by the window's "
    "end. The completion time and the overhead are means over those alone. The median, the 95th "
    'percentile and the last count all receivers, and are "not reached" if too few finish.',
    ContentKind.VIDEO: "The start-up time counts only the visits in which something plays. The "
    "rate played counts a frozen picture as 0.",
}


def content_tables(results: ResultTables) -> list[TextTable]:
    tables = []
    for kind, note in NOTES.items():
        names = [name for name, metric in METRICS.items() if metric.content is kind]
        if means := summarise_flows(results.flow_values, names):
            tables.append(tabulate(means, names, results, note))
    return tables
