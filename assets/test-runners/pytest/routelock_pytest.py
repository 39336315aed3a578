"""Reports each test to Routelock. pytest loads it through PYTEST_ADDOPTS."""

import json
import os

import pytest

SETTINGS = json.loads(os.environ.get("ROUTELOCK_PROOF", "{}"))
WORST_LAST = ["passed", "skipped", "failed"]


def write(record):
    with open(os.path.join(SETTINGS["folder"], f"{os.getpid()}.jsonl"), "a", encoding="utf-8") as file:
        file.write(json.dumps(record) + "\n")


class Reporter:
    def __init__(self, root):
        self.root = root
        self.outcomes = {}

    def report(self, nodeid, outcome):
        path, _, name = nodeid.partition("::")
        write({"file": os.path.join(self.root, path), "name": name, "outcome": outcome})

    def pytest_collectreport(self, report):
        if report.failed:
            self.report(report.nodeid.partition("::")[0], "failed")

    def pytest_runtest_logreport(self, report):
        """A test has a report for its set-up, its call, each subtest and its teardown."""
        outcome = "skipped" if hasattr(report, "wasxfail") else report.outcome
        so_far = self.outcomes.setdefault(report.nodeid, [])
        if outcome in WORST_LAST and (report.when == "call" or outcome != "passed"):
            so_far.append(outcome)
        if report.when == "teardown":
            self.report(report.nodeid, max(self.outcomes.pop(report.nodeid) or ["skipped"], key=WORST_LAST.index))


def pytest_configure(config):
    # A worker of pytest-xdist sends its reports to the process that started it.
    if not hasattr(config, "workerinput"):
        write({"runner": "pytest"})
        config.pluginmanager.register(Reporter(str(config.rootdir)))
    if SETTINGS.get("isTrial") and hasattr(config.option, "cov_fail_under"):
        config.option.cov_fail_under = 0


def pytest_collection(session):
    """A pytest that one of the tests starts is not the project's."""
    os.environ["PYTEST_ADDOPTS"] = SETTINGS["original"]["PYTEST_ADDOPTS"]


def pytest_collection_modifyitems(items):
    if SETTINGS.get("only") is not None:
        items[:] = [item for item in items if str(item.fspath) in SETTINGS["only"]]


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session):
    if SETTINGS.get("fail"):
        session.testsfailed += 1
        return True
    return None
