"""The HTML report: one page, with no script and no link out, that shows the marts to a reader who writes no SQL."""
