#!/usr/bin/env python3
"""Keeps `python3 score.py --run R --gold G --out F` working: `crucible-eval score`, by default on the example."""

import sys
from pathlib import Path

if __name__ == "__main__":
    here = Path(__file__).resolve().parent
    try:
        from crucible_eval.cli import main
    except ImportError as error:
        print(
            f'crucible-eval is not installed ({error}). Run: {sys.executable} -m pip install "{here}"', file=sys.stderr
        )
        sys.exit(2)
    main(["score", f"--run={here / 'runs' / 'alz-drug-repurposing'}", f"--gold={here / 'gold'}", *sys.argv[1:]])
