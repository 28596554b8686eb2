"""Grades: from tables, from filled review sheets, and from the scores of a log."""
