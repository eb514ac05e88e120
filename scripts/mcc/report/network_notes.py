"""What the reader must know about a network that was made from a file."""

from collections import defaultdict

from mcc.report.network_tables import list_some
from mcc.scenario.plan import Plan


def list_notes(plans: list[Plan]) -> list[tuple[str, ...]]:
    """Variants that have the same notes share them. Where they differ, a first line names them."""
    variants = defaultdict(list)
    for plan in plans:
        variants[tuple(plan.stage.notes if plan.stage else ())].append(f'"{plan.name}"')
    return [
        (f"In {list_some(names)}:",) * (len(variants) > 1) + notes
        for notes, names in variants.items()
        if notes
    ]
