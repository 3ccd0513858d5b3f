"""The generated package and the example package, built by pip and found by their entry points."""

import ast
import json
import shutil
import subprocess

import pytest

import rules_engine

import support

EXAMPLE = support.EXAMPLES / "tens-and-shifts"


def python(*args, cwd, **environment):
    done = subprocess.run(
        [*support.PYTHON, "-m", *map(str, args)], cwd=cwd, capture_output=True, text=True,
        env=support.child_environment(**environment), timeout=600,
    )  # fmt: skip
    assert done.returncode == 0, done.stdout + done.stderr


def install_and_test(package):
    """Into a folder of its own, with no index. Returns the environment that finds it there."""
    site = package.with_name("site")
    offline = ["--no-index", "--no-build-isolation", "--no-cache-dir"]
    python("pip", "install", *offline, "--target", site, package, cwd=package.parent)
    python("pytest", cwd=package, PYTHONPATH=str(site), PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
    return {"PYTHONPATH": str(site)}


def test_a_new_plugin_installs_and_its_tests_pass(tmp_path):
    assert support.run("new", "plugin", "my-corner", cwd=tmp_path).returncode == 0
    installed = install_and_test(tmp_path / "my-corner")
    kinds = json.loads(support.run("list", "my-corner", "--json", **installed).stdout)
    (detector,), (ruleset,) = kinds["detector"], kinds["ruleset"]
    assert detector["options"][0]["doc"].startswith("How many cells")
    assert support.run("check", "my-corner", **installed).stdout == "my-corner: ok, 1 example\n"
    without = support.run("check", ruleset["file"])
    assert "needs the plugin 'my-corner'" in without.stderr


@pytest.mark.skipif(not support.COMPILED, reason="too slow interpreted")
def test_the_example_package_installs_and_its_tests_pass(tmp_path):
    leftovers = shutil.ignore_patterns("build", "*.egg-info", "__pycache__")
    installed = install_and_test(shutil.copytree(EXAMPLE, tmp_path / "example", ignore=leftovers))
    done = support.run("check", "tens", "shifts", **installed)
    assert done.stdout == "tens: ok, 1 example\nshifts: ok, 1 example\n"


def test_the_example_package_uses_only_public_names():
    files = [*EXAMPLE.glob("src/*/*.py"), *EXAMPLE.glob("tests/*.py")]
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8")))]
    imported = {
        f"{node.module}.{alias.name}"
        for node in nodes
        if isinstance(node, ast.ImportFrom) and node.module.startswith("rules_engine")
        for alias in node.names
    }
    public = {f"rules_engine.{name}" for name in [*rules_engine.__all__, "testing.check_part"]}
    assert imported and imported <= public
    private = [n for n in nodes if isinstance(n, ast.Attribute) and n.attr.startswith("_")]
    assert all(ast.unparse(node.value) == "self" for node in private)
