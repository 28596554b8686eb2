"""Bytes in, checked and typed events out, into an append-only log. Knows no metric."""
