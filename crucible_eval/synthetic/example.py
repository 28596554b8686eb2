"""The seven-arm study in runs/ and gold/. `python -m crucible_eval.synthetic.example` writes it anew in a checkout."""

import shutil
from pathlib import Path

from crucible_eval.bundled import EXAMPLE_FOLDERS, bundled_folder
from crucible_eval.synthetic.design import Design
from crucible_eval.synthetic.files import write_study
from crucible_eval.synthetic.grades import grade_files
from crucible_eval.synthetic.transcripts import transcript_files

# About the smallest study in which a sound system can be shown to be sound.
DESIGN = Design(
    study="example-study",
    seed=4,
    replicate_count=2,
    positive_count=60,
    negatives_per_gate=8,
    unlabelled_count=3,
    reachable_share=0.25,
)
ATTACHMENTS = (transcript_files, grade_files)


def rewrite_example(root: Path) -> None:
    for name in EXAMPLE_FOLDERS:
        shutil.rmtree(root / name / DESIGN.study, ignore_errors=True)
    write_study(DESIGN, root, ATTACHMENTS)


if __name__ == "__main__":
    rewrite_example(bundled_folder("runs").parent)
