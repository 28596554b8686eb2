"""Attachments: the transcripts and grade files that land beside a run, or on their own, one file at a time."""
