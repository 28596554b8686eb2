"""The outcome of `gate` as JUnit XML: a test case for each hard gate."""

from xml.etree import ElementTree

from crucible_eval.gating import GateReport
from crucible_eval.rows import describe_violation
from crucible_eval.text import printable


def junit_xml(report: GateReport) -> bytes:
    failures = sum(not test.is_ok for test in report.tests)
    errors = int(bool(report.unchecked_runs))
    counts = {"tests": str(len(report.tests) + errors), "failures": str(failures), "errors": str(errors)}
    suites = ElementTree.Element("testsuites", counts)
    suite = ElementTree.SubElement(suites, "testsuite", counts, name="crucible-eval hard gates")
    for test in report.tests:
        case = ElementTree.SubElement(suite, "testcase", classname="hard_gates", name=test.gate)
        if not test.is_ok:
            rows = [row for row in report.violations if row["gate"] == test.gate]
            names = ", ".join(sorted({row["run_name"] for row in rows}))
            failure = ElementTree.SubElement(case, "failure", message=printable(f"{test.gate} fails in {names}"))
            failure.text = "\n".join(printable(f"{row['run_name']}: {describe_violation(row)}") for row in rows)
    if report.unchecked_runs:
        case = ElementTree.SubElement(suite, "testcase", classname="hard_gates", name="gold_covers_every_run")
        names = ", ".join(run["run_name"] for run in report.unchecked_runs)
        ElementTree.SubElement(case, "error", message=printable(f"no gold set covers {names}"))
    ElementTree.indent(suites)
    return bytes(ElementTree.tostring(suites, encoding="utf-8", xml_declaration=True)) + b"\n"
