"""The append-only log: its event tables, and how commits are written and read."""
