"""Keeping users' text harmless where it is shown."""


def printable(text: str) -> str:
    """Control and invisible characters as escapes, so that they cannot move a cursor or break XML."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\xa0" else c.encode("unicode_escape").decode() for c in text)


def inert(text: str) -> str:
    """Text that a spreadsheet will not take for a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r")) else text


def shortened(text: str, length: int) -> str:
    return printable(text if len(text) <= length else f"{text[:length]}…")
