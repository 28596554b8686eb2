"""What a tool's result returned, as against what it repeated of the question or said of a failure."""

import re

from ingest.parsing.source_ids import keys_in, plain

_FAILURE = re.compile(
    r"""\s*+(?:<(?:tool_use_)?error|\[error|traceback \(most|\w*(?:error|exception)\s*+[:(]|error\b(?![- ]\w+\b(?!:))"""
    r"""|error (?:\d{3}|while|\w+ing)\b|(?:http\S* )?[45]\d\d (?:not|bad|forb|unauth|too|internal|service)"""
    r"""|(?:\w+ )?(?:lookup|request|search|fetch|query|call) failed|(?:failed|unable) to |could not """
    r"""|\{\s*+["']error["']\s*+:\s*+(?!null|none|false|""|''|\[\]|\{\}))"""
)
_QUERY_WORDS = r"(?:\w*query\w*|q|(?:search_?)?terms?|search|request\w*|input|args|arguments|params|errors?|warnings?"
_QUERY_WORDS += r"|\w*not_?found\w*|missing\w*|invalid\w*|failed\w*|errorlist|warninglist)"
_STRING = r'"(?:[^"\\]|\\.)*+"'
_ECHOED_FIELD = re.compile(
    rf"""["']{_QUERY_WORDS}["']\s*+:\s*+(?:{_STRING}|'[^']*+'|\[[^\[\]]*+\]|\{{[^{{}}]*+\}}|\d++|null|none|false)"""
    rf"|<({_QUERY_WORDS})>[^<]*+"
)
_ECHOED_LINE = re.compile(
    r"^[\W_]{0,9}+(?:(?:search )?(?:query|terms?)\W{0,3}:|(?:error|warning)\W{0,3}:"
    r"|you (?:searched|asked)|search(?:ing|ed)\b"
    r"|(?:[\w']++ ){0,5}(?:results?|hits?|matches|articles?|records?) (?:found )?(?:for|matching)\b)"
    r"(?:[^\n:]{0,200}?(?:(?<=\w):(?=\w|//)[^\n:]{0,200}?)*?: (?=\S)(?<!query: )(?<!term: )(?<!terms: )(?<!error: )"
    r"(?<!warning: )(?<!for: )(?<!searched: )|[^\n]*+)",
    re.MULTILINE,
)
_MISS = re.compile(
    r"not found|no such|does not exist|cannot get document|could not (?:be )?(?:f[io]u?nd|retrieve|fetch)"
    r"|(?:failed|unable) to (?:fetch|find|retrieve|get)|lookup failed|invalid (?:pm|u)?id"
    r"|\bno (?:\w++ )?(?:results?|hits?|records?|articles?|match(?:es)?|entry)\b|\b0 (?:results|hits)"
    r"""|(?:found|exists|success|ok)["']\s*+:\s*+false"""
)
_COMPLAINT_LINE = re.compile(r"^[\W_]{0,9}+(?:error|warning|no \w++|0 \w++)\b.*+", re.MULTILINE)
_EMPTY_FIELD = re.compile(r"""["']\w++["']\s*+:\s*+(?:null|none|""|''|\[\]|\{\})""")
# How a tool that has a model read the page says that there was none.
_APOLOGY = re.compile(
    r"error page|\b404\b|(?:page|content)[^\n]{0,120}?(?:does not|doesn't) (?:appear to )?(?:contain|exist)"
    r"|\bi(?: cannot| can't| could not| couldn't|(?: am|'m| was) (?:unable|not able))"
)
_LONGEST_APOLOGY = 600
_RECORD_WORDS = {"title", "articletitle", "brieftitle", "abstract", "authors", "journal", "name", "pref_name", "symbol"}
_WORD = re.compile(r"[a-z_]{3,}")
_FLAT_OBJECT = re.compile(r"\{[^{}]{0,300}+\}")
_WORDS_IN_A_RECORD = 8
_LONGEST_NOTICE = 160


def reads_as_error(text: str) -> bool:
    """For the formats and tools that report a failure as an ordinary result."""
    return bool(_FAILURE.match(text[:300].lower()))


def returned_identifiers(result: str, tool_name: str = "", arguments: str = "") -> str | None:
    """The keys of the ids in a result, less those that only echo the call."""
    asked = plain(arguments)
    is_from_pubmed = "pubmed" in tool_name.lower() or "db=pubmed" in asked or "pmid" in tool_name.lower()
    answer = _ECHOED_FIELD.sub("", plain(result))
    text = _ECHOED_LINE.sub("", answer)
    keys = keys_in(text, is_from_pubmed)
    asked_keys = keys_in(asked) | {f"pmid{number}" for number in re.findall(r"\d+", asked)}
    echoes = keys & asked_keys
    if arguments and text != answer:
        # A title, too, may start like "Results for": only what was asked can be an echo.
        keys |= keys_in(_COMPLAINT_LINE.sub("", answer), is_from_pubmed) - asked_keys
    if echoes:
        # An id that was asked for counts only if a record came back with it.
        text = _FLAT_OBJECT.sub(lambda it: "" if _is_miss(it[0]) or '"error"' in it[0] else it[0], text)
        text = "\n".join(line for line in text.split("\n") if not _is_miss(line))
        words = set(_WORD.findall(_EMPTY_FIELD.sub("", text))) - set(_WORD.findall(asked))
        has_record = len(words) >= _WORDS_IN_A_RECORD or not words.isdisjoint(_RECORD_WORDS)
        is_apology = len(text) <= _LONGEST_APOLOGY and _APOLOGY.search(text)
        keys -= echoes - keys_in(text, is_from_pubmed) if has_record and not is_apology else echoes
    return " ".join(sorted(keys)) or None


def _is_miss(text: str) -> bool:
    """An abstract, too, may say that something was not found, but not in so few words."""
    return len(text) <= _LONGEST_NOTICE and bool(_MISS.search(text))
