"""A scenario as one of its causes changes it."""

from mcc.errors import InputError, blame
from mcc.scenario.statements import Cause, Statement
from mcc.scenario.study import Study
from mcc.scenario.tables import flatten
from mcc.scenario.variants import Variant, override, show


def describe_cause(name: str, cause: Cause) -> str:
    changes = ", ".join(f"{'.'.join(path)} = {show(value)}" for path, value in flatten(cause.set))
    where = f" in {', '.join(cause.variants)}" * bool(cause.variants)
    text = " ".join(cause.text.split())
    return f'{text} The cause "{name}" sets {changes}{where}; "reproduce causes" checks it.'


def apply_cause(name: str, study: Study, variants: list[Variant]) -> tuple[Study, list[Variant]]:
    """Only the variants that it changes or needs, with the statements that it bears on."""

    def name_all(names: list[str]) -> set[str]:
        return {variant.name for variant in variants if variant.answers_to(names)}

    def list_used(statement: Statement) -> set[str]:
        return set().union(*(name_all(each.variants) for each in statement.list_quantities()))

    cause = study.causes[name]
    cited = set().union(*(list_used(s) for s in study.statements if s.explained_by == name))
    changed = name_all(cause.variants) if cause.variants else cited
    kept = cited | changed

    def is_kept(statement: Statement) -> bool:
        used = list_used(statement)
        return used <= kept and bool(used & changed)

    if not all(is_kept(s) for s in study.statements if s.explained_by == name):
        raise InputError("leaves out all the variants of a statement that cites it", "variants")
    figures = [
        figure.model_copy(update={"variants": [v.name for v in variants if v.name in shown]})
        for figure in study.figures
        if (shown := name_all(figure.variants) & kept)
    ]
    parts = {
        "title": f'{study.title or "The scenario"}, under the cause "{name}"',
        "description": cause.text,
        "published": list(filter(is_kept, study.published)),
        "claims": list(filter(is_kept, study.claims)),
        "figures": figures,
        "scores": [],
    }
    with blame("set"):
        return study.model_copy(update=parts), [
            override(variant, cause.set) if variant.name in changed else variant
            for variant in variants
            if variant.name in kept
        ]
