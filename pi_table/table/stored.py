"""What the table keeps in its state folder."""

from enum import IntEnum, auto
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=0, le=2**62)]


class Written(IntEnum):
    """The order of the writes, so that a power cut between two leaves nothing that refers to what is missing."""

    BEFORE_RECORDS = auto()
    AFTER_RECORDS = auto()
    LAST = auto()


class Stored(Struct, frozen=True):
    """The whole of one JSON file. It leaves the table as an effect whenever it has changed."""

    file: ClassVar[str]  # its name, less ".json"
    written: ClassVar[Written] = Written.AFTER_RECORDS
    is_secret: ClassVar[bool] = False  # only the table's user may read it
