"""Which column of a table holds the drug, the disease, the score and so on."""

from collections.abc import Collection, Mapping, Sequence

from ingest.errors import InputError, quoted
from ingest.parsing.record import Record, fold
from ingest.parsing.tables import Table, read_table

# For each field, its usual column names. A later group counts only if no column has a name of an earlier one.
_USUAL_NAMES = {
    "drug": (
        "drug drug_name compound compound_name chemical chemical_name molecule molecule_name subject subject_label",
        "name generic_name common_name medication",
    ),
    "drug_id": ("drug_id compound_id subject_id chemical_id molecule_id", "drugbank_id drugbank", "chembl_id chembl"),
    "disease": ("disease disease_name indication indication_name ind_name condition object object_label doid_name",),
    "disease_id": ("disease_id indication_id ind_id object_id", "doid_id doid doid_code", "mondo_id", "efo_id"),
    "score": (
        "score prediction predicted_score prediction_score probability predicted_probability prob pred y_pred elo",
        "confidence likelihood",
    ),
    "rank": ("rank ranking",),
    "established_after": ("established_after established established_date date_established approval_date",),
    "expected_gate": ("expected_gate", "gate"),
    "drug_synonyms": ("drug_synonyms", "synonyms"),
    "disease_synonyms": ("disease_synonyms",),
    "a": ("a a_term",),
    "b": ("b b_term b_terms",),
    "c": ("c c_term",),
    "a_synonyms": ("a_synonyms",),
    "c_synonyms": ("c_synonyms",),
    "discovered": ("discovered", "year"),
}
_GROUPS = {field: [set(map(fold, group.split())) for group in groups] for field, groups in _USUAL_NAMES.items()}


def read_chosen_columns(record: Record | None, fields: Collection[str]) -> dict[str, str]:
    """A `columns` setting, from fields to the names of their columns."""
    chosen = {}
    for key, value in (record or {}).items():
        field = next((field for field in fields if fold(field) == fold(key)), None)
        if record and field is None:
            raise record.refuse(f"`columns` has {quoted(key)}; it can name a column for {', '.join(fields)}")
        if record and field and value is not None and (name := record.as_text(value, key)):
            chosen[field] = name
    return chosen


def read_columns(
    data: bytes, file: str, fields: Sequence[str], chosen: Mapping[str, str], settings_file: str
) -> tuple[Table, dict[str, int]]:
    """The table, and the position of each field that it has. It must have the first field, or that field's id."""
    leading = [field for field in fields if field in (fields[0], f"{fields[0]}_id")]
    marks = {fold(chosen[field]) for field in leading if field in chosen}
    marks = marks or {name for field in leading for group in _GROUPS[field] for name in group}
    wanted = quoted(chosen.get(fields[0], fields[0]))
    expected = f"a column {wanted} (name yours under `columns` in {settings_file})"
    table = read_table(data, file, lambda cells: any(fold(cell) in marks for cell in cells), expected)
    taken = {fold(name) for name in chosen.values()}
    positions = {}
    for field in fields:
        groups = [{fold(chosen[field])}] if field in chosen else [group - taken for group in _GROUPS[field]]
        fitting = ([index for index, name in enumerate(table.header) if fold(name) in group] for group in groups)
        found = next(filter(None, fitting), [])
        if len(found) > 1:
            names = [table.header[index] for index in found]
            remedy = f'say which in {settings_file}: "columns": {{"{field}": "{names[0]}"}}'
            cause = f"the columns {quoted(names)} could each be the {field}; "
            raise InputError(
                cause + (remedy if len(set(map(fold, names))) > 1 else "rename one"), file, table.header_line
            )
        if field in chosen and not found:
            cause = (
                f"{settings_file} names the column {quoted(chosen[field])}, but the header is {quoted(table.header)}"
            )
            raise InputError(cause, file, table.header_line)
        if found:
            positions[field] = found[0]
    return table, positions
