import multiprocessing
import os
import signal

import pytest

import rules_engine

from support import COMPILED

BUILD = "compiled" if COMPILED else "interpreted"


def pytest_report_header():
    return f"rules_engine: {BUILD}, from {os.path.dirname(rules_engine.__file__)}"


def pytest_addoption(parser):
    parser.addoption(
        "--build", choices=["compiled", "interpreted"], help="stop unless this build is under test"
    )
    parser.addoption("--start-method", choices=["spawn"], help="as on macOS and Windows")


def pytest_configure(config):
    # A background job ignores Ctrl-C and `nohup` a hang-up. So would the children that tests stop.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: None)  # a handler is not inherited
    if config.getoption("--start-method"):
        multiprocessing.set_start_method(config.getoption("--start-method"))
    if config.getoption("--build") not in (None, BUILD):
        raise pytest.UsageError(f"the engine under test is {BUILD}")


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker("browser")
