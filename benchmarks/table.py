"""The rows of the table that `make bench` prints."""

from typing import NamedTuple

from benchmarks.measuring import Measure

MEMORY_TARGET = 2 * 10**9


class Result(NamedTuple):
    work: str
    measured: Measure | None
    figure: str
    target: str = ""
    is_met: bool | None = None

    def line(self) -> str:
        seconds = f"{self.measured.seconds:.2f} s" if self.measured else ""
        peak = f"{self.measured.peak_bytes / 1e9:.2f} GB" if self.measured and self.measured.peak_bytes else ""
        verdict = {None: "", True: "met", False: "**missed**"}[self.is_met]
        return f"| {self.work} | {seconds} | {peak} | {self.figure} | {self.target} | {verdict} |"


HEADER = "| Work | Time | Peak memory | Measured | Target | |\n|---|---|---|---|---|---|"


def faster(work: str, measured: Measure, rival: str, rival_seconds: float, target: float) -> Result:
    ratio = rival_seconds / measured.seconds
    return Result(work, measured, f"{ratio:.1f} times as fast as {rival}", f"at least {target:g}", ratio >= target)


def slower(work: str, measured: Measure, rival: str, rival_seconds: float, target: float) -> Result:
    ratio = measured.seconds / rival_seconds
    return Result(work, measured, f"{ratio:.1f} times the time of {rival}", f"at most {target:g}", ratio <= target)


def within_memory(result: Result) -> Result:
    assert result.measured
    is_met = bool(result.is_met) and result.measured.peak_bytes < MEMORY_TARGET
    return result._replace(target=f"{result.target}, under 2 GB", is_met=is_met)
