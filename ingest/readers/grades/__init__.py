"""Grades: from tables, from filled review sheets, and from the scores of a log."""

from ingest.readers.context import ReadingContext, Source
from ingest.readers.grades.files import add_grade_file, is_review_sheet


def read_grades(context: ReadingContext, source: Source, is_named_grades: bool) -> bool:
    """False for a table that is neither named as a grade file nor a review sheet."""
    is_ours = is_named_grades or is_review_sheet(source)
    if is_ours:
        add_grade_file(context, source)
    return is_ours
