"""A model as a rater. Only `task` needs Inspect AI, which is the optional extra `judge`."""
