"""What vocabularies say about names and ids."""

from ingest.log.events.base import ReadEvent


class VocabularyTerm(ReadEvent, frozen=True, kw_only=True):
    """A name or id in a gold set's `vocabulary/`, and its concept. A term with several concepts is ambiguous."""

    table = "vocabulary_terms"
    term: str
    concept: str


class BrandName(ReadEvent, frozen=True, kw_only=True):
    """What the built-in dictionary, in the named version, says of a name that this input uses."""

    table = "brand_names"
    term: str
    generic_name: str
    dictionary: str


class BrandNameOptOut(ReadEvent, frozen=True, kw_only=True):
    """A name that a gold set keeps the built-in dictionary away from; null for all names."""

    table = "brand_name_opt_outs"
    term: str | None
