"""A parsed object that knows where it stood, and gives up its fields checked."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ingest.errors import InputError, quoted
from ingest.parsing.text import storable

_NOTHING = frozenset(
    {"", "-", "--", "—", "?", "n/a", "na", "nan", "nil", "none", "null", "tbd", "todo", "unknown", "undated", "missing"}
)
_BOOLEANS = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "n", "off", "0"), False
)


@lru_cache(maxsize=4096)
def fold(word: str) -> str:
    """A key or keyword without case and separators: `Fragment ID` and `fragmentId` are `fragmentid`."""
    return re.sub(r"[\W_]+", "", word.casefold())


@lru_cache(maxsize=4096)
def _spellings(keys: tuple[str, ...], names: tuple[str, ...]) -> tuple[str, ...]:
    """The keys that spell the names, best first. The records of one file mostly have the same keys."""
    return tuple(key for name in names for key in sorted(keys, key=lambda key: key != name) if fold(key) == fold(name))


@lru_cache(maxsize=4096)
def _lacks(keys: tuple[str, ...], names: tuple[str, ...]) -> bool:
    return not any(fold(key).startswith(fold(name)) for key in keys for name in names)


def is_placeholder(text: str) -> bool:
    """Whether the text is one of the ways to write that there is no value."""
    return text.casefold() in _NOTHING


def kind_of(value: object) -> str:
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, list):
        return "a list"
    return "null" if value is None else quoted(value)


class Record(dict[str, Any]):
    """Each accessor takes a field's accepted names, best first, and finds them in any case or style."""

    __slots__ = ("file", "is_wrapper", "line", "pointer")
    file: str
    line: int
    pointer: str | None
    is_wrapper: bool

    @classmethod
    def around(cls, key: str, value: object, file: str, line: int, pointer: str | None) -> "Record":
        """A record that stands for a bare value, as if the file had said `{key: value}`."""
        record = cls({key: value})
        record.file, record.line, record.pointer, record.is_wrapper = file, line, pointer, True
        return record

    def refuse(self, cause: str) -> InputError:
        return InputError(f"{cause} (at {self.pointer})" if self.pointer else cause, self.file, self.line)

    def key_for(self, *names: str) -> str | None:
        """The key, as the file spells it, of the first name that has a value."""
        for key in _spellings(tuple(self), names):
            if self[key] is not None:
                return key
        return None

    def lacks(self, names: tuple[str, ...]) -> bool:
        """Whether no key even starts like one of the names."""
        return _lacks(tuple(self), names)

    def find(self, *names: str) -> Any:
        for key in _spellings(tuple(self), names):
            if (value := self[key]) is not None:
                return value
        return None

    def text(self, *names: str) -> str | None:
        """A field that must be text or a number; None if absent or blank."""
        value = self.find(*names)
        return None if value is None else self.as_text(value, names[0])

    def as_text(self, value: object, name: str) -> str | None:
        if isinstance(value, str):
            return storable(value.strip()) or None
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise self.refuse(f"`{name}` should be text, found {kind_of(value)}")
        if isinstance(value, float) and not math.isfinite(value):
            return None
        return str(int(value) if value == int(value) else value)

    def texts(self, *names: str) -> list[str]:
        """A field that holds one text or a list of them."""
        value = self.find(*names)
        values = value if isinstance(value, list) else [value]
        return [text for item in values if item is not None and (text := self.as_text(item, names[0]))]

    def prose(self, *names: str) -> str | None:
        """A field that no metric needs, so any shape will do."""
        value = self.find(*names)
        return None if value is None else storable(str(value))

    def number(self, *names: str) -> float | None:
        """A number that no metric needs: None unless the field clearly holds one."""
        try:
            number = float(self.find(*names))
        except (TypeError, ValueError, OverflowError):
            return None
        return number if math.isfinite(number) else None

    def stated_flag(self, *names: str) -> bool | None:
        """A yes or no that no metric needs: None unless the field clearly holds one."""
        return _BOOLEANS.get(str(self.find(*names)).strip().casefold())

    def flag(self, *names: str) -> bool | None:
        flag = self.stated_flag(*names)
        if flag is None and (value := self.find(*names)) not in (None, ""):
            raise self.refuse(f"`{names[0]}` should be true or false, found {kind_of(value)}")
        return flag

    def child(self, *names: str) -> "Record | None":
        """A field's object; None if it holds anything else."""
        key = self.key_for(*names)
        if key is None or not isinstance(child := self[key], Record):
            return None
        child.pointer = self._pointer_to(key)
        return child

    def records(self, *names: str, bare_key: str | None = None) -> Iterator["Record"]:
        """The objects in a list field. With `bare_key`, an item `"x"` stands for `{bare_key: "x"}`."""
        key = self.key_for(*names)
        if key is None:
            return
        if not isinstance(self[key], list):
            raise self.refuse(f"`{names[0]}` should be a list, found {kind_of(self[key])}")
        parent = self._pointer_to(key)
        for index, item in enumerate(self[key]):
            if isinstance(item, Record):
                item.pointer = f"{parent}/{index}"
                yield item
            elif bare_key and isinstance(item, str | int):
                yield Record.around(bare_key, item, self.file, self.line, f"{parent}/{index}")
            else:
                raise self.refuse(f"item {index + 1} of `{names[0]}` should be an object, found {kind_of(item)}")

    def _pointer_to(self, key: str) -> str:
        if getattr(self, "is_wrapper", False):
            return self.pointer or ""
        return f"{self.pointer or ''}/{storable(key).replace('~', '~0').replace('/', '~1')}"
