from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHARED_DATA = ROOT.parent / "shared" / "data"
EXAMPLE_RUN = ROOT / "runs" / "alz-drug-repurposing"
EXAMPLE_GOLD = ROOT / "gold"
