"""Errors whose message is written for the user."""


class CrucibleError(Exception):
    """The work could not be done. The command line prints the message and exits 2."""


class LogError(CrucibleError):
    """The log is damaged, or is in a format that this version cannot read."""


class InputError(CrucibleError):
    """An input is refused. Reads like `runs/a/kill-log.jsonl:7: not valid JSON`."""

    def __init__(self, cause: str, file: str | None = None, line: int | None = None, folder: str | None = None):
        super().__init__(cause, file, line, folder)
        self.cause, self.file, self.line, self.folder = cause, file, line, folder

    def inside(self, folder: object) -> "InputError":
        """The same error, naming the folder that holds its file."""
        return InputError(self.cause, self.file, self.line, str(folder))

    def __str__(self) -> str:
        place = "/".join(part for part in (self.folder, self.file) if part)
        if self.line is not None:
            place += f":{self.line}"
        return f"{place}: {self.cause}" if place else self.cause


def quoted(value: object) -> str:
    """A user's value for a message: quoted, with control characters escaped, and short."""
    text = repr(value)
    return text if len(text) <= 80 else f"{text[:77]}..."
