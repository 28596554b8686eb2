"""Readers of transcripts: one for each format, all yielding the same events."""
