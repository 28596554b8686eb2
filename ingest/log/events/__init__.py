"""The event tables. A class with a `table` is one, its fields are the columns, and the log adds `commit_number`.

Released logs must keep opening, so a table may gain a nullable column but never loses or retypes one.
"""

import importlib
import pkgutil

from ingest.log.events.base import Event

EVENT_TYPES: dict[str, type[Event]] = {
    member.table: member
    for family in pkgutil.iter_modules(__path__, f"{__name__}.")
    for member in vars(importlib.import_module(family.name)).values()
    if isinstance(member, type) and issubclass(member, Event) and "table" in vars(member)
}
