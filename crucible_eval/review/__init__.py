"""Blinded review (T6): the items, the key that ties them to their runs, and the workbooks that raters fill in."""
