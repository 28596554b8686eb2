from typing import Annotated

import typer

from crucible_eval.build_records import current_build
from crucible_eval.cli.options import FormatOption, WarehouseOption
from crucible_eval.cli.output import Format, print_legibly, print_rows, say
from crucible_eval.connection import Connection
from crucible_eval.rows import column_names
from crucible_eval.warehouse import Warehouse


def sql(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="DuckDB SQL.")],
    warehouse: WarehouseOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Run read-only SQL on the database.

    Example: crucible-eval sql "select run_name, status, precision from run_metrics"
    """
    target = Warehouse.at(warehouse)
    with Connection(target) as connection:
        if target.log.is_dir() and current_build(target) is None:
            say("warning: the database is behind the log or the SQL, or was edited; run `crucible-eval refresh`")
        result = connection.execute(query)
        columns = column_names(result)
        rows = [dict(zip(columns, values, strict=True)) for values in result.fetchall()]
    if form is Format.TABLE:
        print_legibly(rows, columns)
    else:
        print_rows(rows, columns, form)
