"""A variant's network for the report: one drawing for a wide window, and one for a phone."""

from mcc.report import html
from mcc.report.html import Markup, tag
from mcc.report.network_columns import draw_columns
from mcc.report.network_map import draw_map
from mcc.report.network_summary import is_imported, list_leaves_first, summarise_network
from mcc.report.network_tables import flow_table, link_table
from mcc.scenario.plan import Plan

MOST_PLACES, MOST_EDGES = 120, 300
WIDE, NARROW = 1080, 368  # pixels
LEAST_SCALE = 0.85  # of a drawing, whose letters have 12 pixels


def describe_network(plan: Plan, *caption: str) -> Markup:
    summary = summarise_network(plan)
    details = tag(
        "details",
        tag("summary", "The flows and links in tables"),
        html.table(flow_table(plan)),
        html.table(link_table(list_leaves_first(summary) if is_imported(plan) else summary)),
    )
    if len(summary.places) > MOST_PLACES or len(summary.edges) > MOST_EDGES:
        nodes = len({hop.source for hop in plan.hops})
        size = f" Its {nodes:,} nodes and {len(plan.links):,} links are too many to draw."
        return html.join(tag("p", *caption, size), details)

    key = " Senders are orange, receivers are blue, and other nodes are grey."
    if any(place.behind for place in summary.places):
        key += ' A number after "+" counts the nodes behind a router, which are not drawn.'
    wide = draw_columns(summary)
    if wide is None or wide.width * LEAST_SCALE > WIDE:
        wide, labels = draw_map(summary, WIDE), ""
    else:
        labels = (
            " Above a link are its rate and delay, and below it its queue and limit in packets."
        )
    figure = tag(
        "figure",
        tag("div", wide.as_svg(), class_="if-wide"),
        tag("div", draw_map(summary, NARROW).as_svg(), class_="if-narrow"),
        tag("figcaption", *caption, key, tag("span", labels, class_="if-wide")),
    )
    return html.join(html.fit(figure, f"{wide.width * LEAST_SCALE:.0f}px"), details)
