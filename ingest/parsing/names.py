"""The keys by which names and ids are compared. They are made here because SQL engines fold case differently.

A name's key is case-folded and an id is upper-case, so the SQL can hold both in one column.
"""

import re
import unicodedata
from functools import lru_cache
from urllib.parse import unquote

from ingest.parsing.record import is_placeholder

_PUNCTUATION = str.maketrans(
    dict.fromkeys("‐‑‒–—―−﹘﹣", "-")
    | dict.fromkeys("‘’‚‛ʼʹ′´`", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("®™©℠")
)
# Invisible, but not in Unicode's format category: joiners, variation selectors and fillers.
_INVISIBLE = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180d\u2800\u3164\ufe00-\ufe0f\uffa0]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_WRAPPING = " *_\"'.,;:"
_POSSESSIVE = re.compile(r"(?<=\w)'s\b|(?<=s)'(?=\s)")
_TRAILING_BRACKET = re.compile(r"\s*(?:\(((?:[^()]|\([^()]*\))*)\)|\[([^\[\]]*)\])$")

_PREFIX_ALIASES = {
    "CHEMBL.COMPOUND": "CHEMBL",
    "DB": "DRUGBANK",
    "DO": "DOID",
    "MSH": "MESH",
    "NCI": "NCIT",
    "ORDO": "ORPHANET",
    "ORPHA": "ORPHANET",
    "UMLS_CUI": "UMLS",
}
_SELF_PREFIXED = re.compile(r"(?:(?:CHEMBL(?:\.COMPOUND)?|DRUGBANK)[:_ ]+)?(CHEMBL|DB)[:_ ]*([0-9]+)")
_PREFIXED = re.compile(r"(UMLS_CUI|[A-Z][A-Z0-9.]*)\s*[:_ ]\s*(\S+)")
_ID_IN_A_NAME = re.compile(
    r"(?:CHEMBL|CHEBI|DRUGBANK|DOID|EFO|HP|MESH|MONDO|NCIT|OMIM|ORPHANET|RXCUI|RXNORM|UMLS):[A-Z]{0,2}[0-9]+"
)

_SALT_WORDS = """
    acetate anhydrous benzoate besilate besylate bicarbonate bisulfate bitartrate bromide calcium camsylate carbonate
    chloride citrate diacetate dihydrobromide dihydrochloride dimaleate dimesylate diphosphate dipotassium disodium
    ditosylate edisylate embonate esilate esylate fumarate gluconate hbr hcl 2hcl hemifumarate hemisulfate hemitartrate
    hyclate hydrobromide hydrochloride hydrogen iodide isethionate lactate lysine magnesium malate maleate meglumine
    mesilate mesylate methanesulfonate monohydrochloride monophosphate monosodium na napsylate nitrate orotate oxalate
    pamoate phosphate potassium salt sodium succinate sulfate sulphate tartrate tosilate tosylate trifluoroacetate
    trihydrochloride trisodium trometamol tromethamine xinafoate zinc
"""
_SALT = rf"(?:{'|'.join(_SALT_WORDS.split())}|free base|(?:hemi|mono|sesqui|di|tri|tetra|penta|hexa|hepta)?hydrate)"
# The phosphates of a nucleoside, such as adenosine monophosphate, are other molecules and no salts.
_TRAILING_SALT = re.compile(rf"(?!(?<=osine|idine) (?:mono|di)phosphate)[ ,.·-]+{_SALT}$")
_LEADING_SALT = re.compile(r"^(?:anhydrous|(?:di|mono)?sodium|potassium|calcium|magnesium) ")


@lru_cache(maxsize=65536)
def tidy(name: str) -> str:
    """The name as written, without invisible characters, marks, look-alike punctuation and wrapping quotes."""
    name = _COLOUR_CODE.sub("", name)
    # Marks go before NFKC, which would spell ™ as "TM".
    text = unicodedata.normalize("NFKC", name.translate(_PUNCTUATION)).translate(_PUNCTUATION)
    if not (text.isascii() and text.isprintable()):
        text = "".join(
            c for c in _INVISIBLE.sub("", text) if c.isspace() or unicodedata.category(c) not in ("Cf", "Cc")
        )
    return " ".join(text.split()).strip(_WRAPPING)


@lru_cache(maxsize=65536)
def name_key(name: str) -> str:
    return _POSSESSIVE.sub("", tidy(name).casefold())


@lru_cache(maxsize=65536)
def id_key(identifier: str) -> str | None:
    """One spelling for `EFO_0000249`, `efo:0000249` and its IRI; None for a placeholder such as `N/A`."""
    text = tidy(identifier).strip("<>").upper()
    if "://" in text:
        *path, text = re.split(r"[/#=]+", unquote(text).rstrip("/"))
        if not (_PREFIXED.fullmatch(text) or _SELF_PREFIXED.fullmatch(text)):
            text = f"{path[-1]}:{text}"
    # A model that has no id writes "unknown" or "CHEMBL_TBD", and would tie unrelated names together with it.
    if is_placeholder(text) or not re.search("[1-9]", text):
        return None
    if re.fullmatch("C[0-9]{7}", text):
        return f"UMLS:{text}"
    if match := _SELF_PREFIXED.fullmatch(text) or _PREFIXED.fullmatch(text):
        return f"{_PREFIX_ALIASES.get(match[1], match[1])}:{match[2]}"
    return text


@lru_cache(maxsize=65536)
def split_id(name: str) -> tuple[str, str | None]:
    """`rosiglitazone (CHEMBL121)` as its name and id. A bare id is both."""
    bracket = _TRAILING_BRACKET.search(name)
    identifier = id_key((bracket[1] or bracket[2] or "") if bracket else name)
    if identifier and _ID_IN_A_NAME.fullmatch(identifier):
        return (name[: bracket.start()] if bracket else "") or name, identifier
    return name, None


@lru_cache(maxsize=65536)
def shorter_keys(key: str) -> tuple[tuple[str, bool], ...]:
    """What is left as trailing brackets and salt words come off one by one, and whether a salt word has."""
    forms: list[tuple[str, bool]] = []
    is_desalted = False
    while True:
        shorter = _TRAILING_BRACKET.sub("", key).strip(_WRAPPING)
        if shorter == key:
            shorter, is_desalted = _TRAILING_SALT.sub("", key), True
        if shorter == key:
            shorter = _LEADING_SALT.sub("", key)
        # In "sodium chloride" the salt is the drug.
        if shorter in ("", key) or (is_desalted and re.fullmatch(_SALT, shorter)):
            return tuple(forms)
        forms.append((key := shorter, is_desalted))
