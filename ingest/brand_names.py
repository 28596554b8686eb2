"""The built-in dictionary of brand names and other synonyms of drugs, from drug-named-entity-recognition (MIT).

Only whole names are looked up. The package takes a second to load, so its dictionary is copied once into SQLite.
"""

import bz2
import pickle
import sqlite3
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache, lru_cache
from importlib import metadata, util
from pathlib import Path

from ingest import durable
from ingest.cache import cache_root
from ingest.errors import CrucibleError
from ingest.parsing.names import name_key

_PACKAGE, _VERSION = "drug-named-entity-recognition", "2.0.9"
DICTIONARY = f"{_PACKAGE} {_VERSION}"
# Raise this when `name_key` changes, since the cached table is keyed by it.
_CACHE_VERSION = 1


@lru_cache(maxsize=200_000)
def generic_name(key: str) -> str | None:
    """The key of the drug that a name's key stands for; None if it stands for none, or for several."""
    return _look_up()(key)


@cache
def _look_up() -> Callable[[str], str | None]:
    path = cache_root() / f"{_PACKAGE}-{_VERSION}-{_CACHE_VERSION}.sqlite"
    with suppress(sqlite3.Error):
        connection = sqlite3.connect(f"{path.as_uri()}?mode=ro&immutable=1", uri=True, check_same_thread=False)
        connection.execute("select generic from names limit 1")

        def look_up(key: str) -> str | None:
            row = connection.execute("select generic from names where name = ?", [key]).fetchone()
            return str(row[0]) if row else None

        return look_up
    names = _load()
    with suppress(OSError), closing(sqlite3.connect(":memory:")) as draft:
        draft.execute("create table names (name text primary key, generic text) without rowid")
        draft.executemany("insert into names values (?, ?)", sorted(names.items()))
        draft.commit()
        path.parent.mkdir(parents=True, exist_ok=True)
        durable.replace_file(path, draft.serialize())
    return names.get


def _load() -> dict[str, str]:
    spec = util.find_spec(_PACKAGE.replace("-", "_"))
    if not (spec and spec.origin and metadata.version(_PACKAGE) == _VERSION):
        raise CrucibleError(f"brand names need exactly {DICTIONARY}; run: pip install {_PACKAGE}=={_VERSION}")
    # The package's data file, read directly: importing the package also indexes it, and reads the home folder.
    with bz2.open(Path(spec.origin).with_name("drug_ner_dictionary.pkl.bz2")) as stream:
        variants: dict[str, list[str]] = pickle.load(stream)["drug_variant_to_canonical"]
    meanings: dict[str, set[str]] = defaultdict(set)
    for variant, generics in variants.items():
        meanings[name_key(variant)].update(map(name_key, generics))
    return {key: min(generics) for key, generics in meanings.items() if len(generics) == 1}
