"""Source ids as keys, so that `PMID:123`, `"pmid": "123"` and a PubMed URL are all `pmid123`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import unquote

_SCHEMES = {
    **dict.fromkeys(("pmid", "pmids", "pubmed", "pubmeds", "medline", "med"), "pmid"),
    **dict.fromkeys(("pmc", "pmcid", "pmcids"), "pmc"),
    **dict.fromkeys(("cid", "cids", "pubchem", "pubchemcid", "pubchemcompound", "compound"), "cid"),
    **dict.fromkeys(("gene", "ncbigene", "entrez", "entrezgene"), "gene"),
    **dict.fromkeys(("omim", "mim"), "omim"),
    "doid": "doid",
}
_SPACED_SCHEMES = r"pmids?|pubmed(?:[ _-]?ids?)?|pmc(?:id)?|cid|o?mim|chebi|chembl|nct|doid"
_NUMBER = r"\d++(?![a-z]|[.,]\d{1,3}\b(?<!\d{4})|[-_/]\w)"

_TOKEN = re.compile(r"[a-z0-9][\w:./()%+=?&#-]*+")
_DOI = re.compile(r"(?<![\d.])10\.\d{4,9}/[^?&#]+")
_DOI_PAGE = re.compile(r"(?:v\d+)?(?:[./](?:full|abstract|pdf|epdf))*$")
_URL_HEAD = re.compile(r"^(?:https?://)?(?:www\.)?")
_PUBMED_URL = re.compile(r"(?:pubmed\.ncbi\.nlm\.nih\.gov|pubmed\.gov|/pubmed|/med)/(?:\?term=)?(\d+)(?!\w)")
_LABELLED = re.compile(r"(?<![\w-])([a-z][a-z_.]*?)[:_/=-]?(\d+)(?:[.v]\d+)?(?![\w-])")
_PIECES = re.compile(r"[/:?=&#()+]")
_ACCESSION = re.compile(r"(?=.*\d)(?=.*[a-z])[\w.-]{3,}")
_FIELD = re.compile(r"""\b([a-z][a-z_]*+)["']?[ ]?[:=]\s*+["']?(\d++)(?![\w/-]|\.\d)""")
_LIST = re.compile(
    rf"""(?<![a-z])({_SPACED_SCHEMES})(?:_?list)?(?:[ ][^<>]{{0,40}}>|[\s"'*`:=#>\[(-]{{1,200}}+)"""
    rf"""({_NUMBER}(?:["']?\s*+(?:,|;|\band\b)\s*+["']?\d{{5,}}+(?![\w-]))*)"""
)
_UNLABELLED = re.compile(
    r"""(?:^[ \t]*+(?:[-*]|\d{1,3}[.)])?[ \t]*+["']?|[|\t\[,][ ]*+["']?)(\d{6,9}+)(?![\w-]|\.\d)""", re.MULTILINE
)
_PLAIN_ID = re.compile(r"""\b(?:u?ids?|idlist|article_?id)["']?\s*+[:>][\s\["']*+(\d[\d\s,"']*+)""")
_DIGITS = re.compile(r"\d+")
_ESCAPES = (("\\n", "\n"), ("\\t", "\t"), ('\\"', '"'), ("\\/", "/"))


def plain(text: str) -> str:
    """Lower case, and without the escapes of JSON that is held in a string."""
    text = text.lower()
    for escape, character in _ESCAPES if "\\" in text else ():
        text = text.replace(escape, character)
    return text


def keys_in(text: str, is_from_pubmed: bool = False) -> set[str]:
    """The key of every id that stands in `plain` text as a whole token."""
    keys: set[str] = set()
    for token in set(_TOKEN.findall(text)):
        if not token.isalpha() and not token.isdigit():
            keys.update(_keys_of_token(token))
    keys.update(_scheme(label) + number for label, number in set(_FIELD.findall(text)))
    keys.update(_listed(text))
    # A bare number is a PMID only where nothing else can be meant: in PubMed's own lists, or under such a heading.
    if is_from_pubmed or "pubmed" in text[:2000] or "pmid" in text[:2000]:
        keys.update(f"pmid{number}" for number in _UNLABELLED.findall(text))
    if is_from_pubmed:
        keys.update(f"pmid{number}" for ids in _PLAIN_ID.findall(text) for number in _DIGITS.findall(ids))
    return keys


def _listed(text: str) -> Iterator[str]:
    for label, numbers in _LIST.findall(text):
        yield from (_scheme(label) + number for number in _DIGITS.findall(numbers))


@lru_cache(maxsize=4096)
def _scheme(label: str) -> str:
    label = re.sub(r"[\W_]", "", label)
    short = re.sub(r"(?<=...)ids?$", "", label)
    return _SCHEMES.get(label) or _SCHEMES.get(short, short)


def _trimmed(token: str) -> str:
    token = (unquote(token).lower().replace(" ", "%20") if "%" in token else token).rstrip(":./?&#=+-(")
    while token.endswith(")") and token.count(")") > token.count("("):
        token = token[:-1].rstrip(":./")
    return _URL_HEAD.sub("", token)


def _doi(token: str) -> str | None:
    match = _DOI.search(token)
    return "doi:" + _DOI_PAGE.sub("", match[0], count=1).replace("+", "%2b") if match else None


def _accession(piece: str) -> str | None:
    if labelled := _LABELLED.fullmatch(piece):
        return _scheme(labelled[1]) + labelled[2]
    return piece if _ACCESSION.fullmatch(piece) else None


@lru_cache(maxsize=65536)
def _keys_of_token(token: str) -> tuple[str, ...]:
    if len(token) > 500:
        return ()
    token = _trimmed(token)
    if doi := _doi(token):
        return (doi,)
    keys = [key for piece in _PIECES.split(token) if (key := _accession(piece))]
    if ":" in token or "/" in token:
        keys.append(token.replace("+", "%2b"))
        keys += [_scheme(label) + number for label, number in _LABELLED.findall(token)]
        keys += [f"pmid{number}" for number in _PUBMED_URL.findall(token)]
    return tuple(keys)


@lru_cache(maxsize=65536)
def cited_keys(source_id: str) -> str | None:
    """What tools must have returned for a cited source to be verified; None for free text, which is sought as written.

    Several sources are joined by spaces. The parts of one, which a single result must all hold, are joined by `+`.
    """
    text = source_id.lower().strip()
    if text.startswith("pmid:") and text[5:].isdigit():
        return f"pmid{text[5:]}"
    keys = set(_listed(text))
    for source in re.split(r";\s|;(?=[a-z])", text):
        words = _TOKEN.findall(source)
        found = {key for word in words if (key := _cited_key(_trimmed(word), is_alone=len(words) == 1))}
        if not found and not _LIST.search(source):
            found = {_scheme(label) + number for label, number in _FIELD.findall(source)}
            if not found and not source.strip().isdigit():
                return None
        keys |= found
    return " ".join(sorted(keys)) or None


def _cited_key(token: str, is_alone: bool) -> str | None:
    if doi := _doi(token):
        return doi
    if pubmed := _PUBMED_URL.search(token):
        return f"pmid{pubmed[1]}"
    if token.isdigit():
        return f"pmid{token}" if is_alone and 6 <= len(token) <= 9 else None
    if _LABELLED.fullmatch(token):
        # Among other words, `IL6` or `phase-3` is part of a title.
        return _accession(token) if is_alone or ":" in token or re.search(r"\d{4}", token) else None
    prefix, colon, local = token.partition(":")
    if not colon and "/" in token:
        last = token.rpartition("/")[2]
        return _accession(last) if _LABELLED.fullmatch(last) and len(last) > 5 else token.replace("+", "%2b")
    parts = [_accession(part) for part in (local or prefix).split("/")]
    if all(parts) and (is_alone or colon):
        return "+".join(filter(None, parts))
    return token.replace("+", "%2b") if colon else None
