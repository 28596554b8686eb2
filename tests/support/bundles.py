"""The example run and gold set in memory, to change and then write out."""

import copy
import json

from tests.support.paths import EXAMPLE_GOLD, EXAMPLE_RUN

AD = {"name": "Alzheimer disease", "ontology_id": "EFO_0000249"}


def write_files(folder, files):
    """Lists go to .jsonl files line by line; None removes the file."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, value in files.items():
        if value is None:
            (folder / name).unlink(missing_ok=True)
            continue
        if name.endswith(".jsonl"):
            text = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in value)
        else:
            text = json.dumps(value, indent=2, ensure_ascii=False) + "\n"
        (folder / name).write_bytes(text.encode())
    return folder


class Bundle:
    """Surfaces montelukast and baricitinib; kills donepezil, fingolimod, rosiglitazone, semagacestat, loperamide."""

    def __init__(self, **cell):
        self.head = json.loads((EXAMPLE_RUN / "hypotheses.json").read_bytes())
        self.hypotheses = self.head["hypotheses"]
        self.fragments = [json.loads(line) for line in (EXAMPLE_RUN / "fragments.jsonl").read_bytes().splitlines()]
        self.kills = [json.loads(line) for line in (EXAMPLE_RUN / "kill-log.jsonl").read_bytes().splitlines()]
        self.cell, self.provenance = cell, None
        self._sound_hypothesis = copy.deepcopy(self.hypotheses[0])

    def surface(self, drug, disease=AD, **fields):
        subject = {"name": drug} if isinstance(drug, str) else drug
        added = {"id": f"H{len(self.hypotheses) + 1}", "subject": subject, "object": disease, **fields}
        self.hypotheses.append(copy.deepcopy(self._sound_hypothesis) | added)
        return self

    def kill(self, candidate, gate="G3"):
        self.kills.append({"candidate": candidate, "gate": gate, "evidence": {"fragment_id": "frag-01"}})
        return self

    def leak(self, written_as="rosiglitazone"):
        """Surface the planted negative rosiglitazone instead of killing it."""
        self.kills = [kill for kill in self.kills if not str(kill["candidate"]).startswith("rosiglitazone")]
        return self.surface(written_as)

    def claim(self, subject, predicate="treats", target=AD, **fields):
        added = {"id": f"claim-{len(self.fragments)}", "subject": subject, "predicate": predicate, "object": target}
        self.fragments.append(self.fragments[0] | added | fields)
        return self

    def write(self, folder):
        files = {"hypotheses.json": self.head, "fragments.jsonl": self.fragments, "kill-log.jsonl": self.kills}
        return write_files(folder, files | {"cell.json": self.cell or None, "provenance.json": self.provenance})


class Gold:
    """Positives montelukast and sildenafil; negatives rosiglitazone, semagacestat and loperamide."""

    def __init__(self, name=None):
        self.known = json.loads((EXAMPLE_GOLD / "known-repurposings.json").read_bytes())
        self.planted = json.loads((EXAMPLE_GOLD / "planted-negatives.json").read_bytes())
        self.positives, self.negatives = self.known["entries"], self.planted["entries"]
        self.name = name

    def positive(self, drug, **fields):
        self.positives.append({"drug": drug, "established_after": "2022-01-01", **fields})
        return self

    def negative(self, drug, **fields):
        self.negatives.append({"drug": drug, **fields})
        return self

    def write(self, folder):
        files = {"known-repurposings.json": self.known, "planted-negatives.json": self.planted}
        return write_files(folder, files | {"set.json": self.name and {"name": self.name}})
