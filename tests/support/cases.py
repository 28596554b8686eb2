"""Many small cases scored in one build: each is a run with a gold set of its own."""

import json

from tests.support.bundles import Bundle, Gold
from tests.support.project import Marts, Project


class Case:
    def __init__(self):
        self.run, self.gold, self.gold_files, self.settings = Bundle(), Gold(), {}, {}


class ScoredCases:
    def __init__(self, root, changes):
        """`changes` maps a case's name to a function that changes a `Case`."""
        project, self.root, self._names = Project(root), root, {}
        for number, (name, change) in enumerate(changes.items()):
            change(case := Case())
            self._names[name] = key = f"case-{number}"
            case.run.cell = {"gold": key} | case.run.cell
            case.run.write(project.runs / key)
            folder = case.gold.write(project.gold / key)
            write_texts(folder, case.gold_files | {"set.json": json.dumps({"name": key} | case.settings)})
        assert [str(taken.error) for taken in project.ingest().inputs if taken.error] == []
        self.marts = Marts(project.log)

    def rows(self, name, table):
        return self.marts.rows(f"select * from {table} where run_name = ?", self._names[name])

    def figures(self, name, *columns):
        (row,) = self.rows(name, "run_metrics")
        return {column: row[column] for column in columns}

    def topics(self, name):
        return {row["topic"] for row in self.rows(name, "findings")}


def write_texts(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder
