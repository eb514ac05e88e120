"""What a flow delivers. docs/reference/content.md describes the keys."""

from itertools import pairwise
from typing import Annotated

from pydantic import AfterValidator, Field, PlainValidator, WithJsonSchema

from mcc.errors import InputError
from mcc.scenario import units
from mcc.scenario.tables import Table, above_zero, text_like
from mcc.scenario.values import Choice, Rate, Size
from mcc.vocabulary import ContentKind


def _check_ladder(rates: list[int]) -> list[int]:
    for lower, higher in pairwise(rates):
        if higher <= lower:
            raise InputError(
                f"must rise from the lowest quality to the best, but {units.show_rate(higher)} "
                f"follows {units.show_rate(lower)}"
            )
    return rates


Length = Annotated[
    int, PlainValidator(above_zero(units.parse_time)), WithJsonSchema(text_like("2s", "500ms"))
]


class File(Table):
    kind: str
    size: Size = Field(description="Of the file", examples=["10MB"])
    fec: Annotated[str, Choice("code", "raptorq", "reed-solomon", "none")] = Field(
        "raptorq", description="The code of a multicast carousel. TCP sends the file once"
    )


class Video(Table):
    kind: str
    rates: Annotated[list[Rate], AfterValidator(_check_ladder)] = Field(
        min_length=1,
        max_length=255,
        description="Of the qualities, without headers, from the lowest up",
    )
    buffer: Length = Field(2 * units.SECOND, description="From filming a picture until playing it")
    segment: Length = Field(
        0, description="A segment's length. It is 500ms, or a quarter of a shorter buffer"
    )
    fec: Annotated[float, PlainValidator(units.parse_chance), WithJsonSchema(text_like("10%"))] = (
        Field(0, description="The repair symbols that multicast adds to each segment")
    )


CONTENTS: dict[str, type[Table]] = {ContentKind.FILE: File, ContentKind.VIDEO: Video}
