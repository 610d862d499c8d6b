"""What the table keeps in its state folder."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=0, le=2**62)]


class Stored(Struct, frozen=True):
    """The whole of one JSON file. It leaves the table as an effect whenever it has changed."""

    file: ClassVar[str]  # its name, less ".json"
    before_records: ClassVar[bool] = False  # a record refers to it, so it must be on disk first
