"""Releases: freezing numbers with the SQL that gave them, replaying them, and comparing them."""
