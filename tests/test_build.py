"""What setup.py compiles, and what a user is told when it could not."""

import re
import runpy
import shutil

import pytest

from support import COMPILED, ROOT, run

SETUP = runpy.run_path(str(ROOT / "setup.py"))


@pytest.fixture
def package(tmp_path):
    ignore = shutil.ignore_patterns("__pycache__", "static")
    shutil.copytree(ROOT / "rules_engine", tmp_path / "engine", ignore=ignore)
    shutil.copytree(ROOT / "plugins", tmp_path / "engine" / "plugins", ignore=ignore)
    return tmp_path / "engine"


@pytest.mark.parametrize("place", ["core/grid/deep/er/new.py", "plugins/moves/workers/deep/new.py"])
def test_a_new_module_is_compiled_however_deep(package, place):
    before = SETUP["fingerprint"](package, SETUP["compiled_modules"](package))
    (package / place).parent.mkdir(parents=True)
    (package / place).touch()
    assert package / place in SETUP["compiled_modules"](package)
    assert SETUP["fingerprint"](package, SETUP["compiled_modules"](package)) != before


def test_a_misplaced_worker_or_a_stale_exception_stops_the_build(package):
    (package / "plugins/moves/hop.py").write_text("from mypy_extensions import i64")
    with pytest.raises(RuntimeError, match=r"hop\.py is written to be compiled"):
        SETUP["compiled_modules"](package)
    (package / "support/signals.py").unlink()
    with pytest.raises(RuntimeError, match=r"gone.*signals"):
        SETUP["compiled_modules"](package)


@pytest.mark.parametrize("edit", ["mend_deallocators", "expect_no_errors", "drop_needless_checks"])
def test_an_edit_of_the_c_must_match(edit):
    with pytest.raises(SETUP["Uncompilable"]):
        SETUP[edit]("int main(void) {\n}\n")


def test_only_a_call_that_cannot_fail_loses_its_check():
    def function(name, body):
        return f"int64_t CPyDef_{name}(int64_t x) {{\n{body}}}\n"

    def calling(name):
        return f"    r0 = CPyDef_{name}(x);\n    r1 = r0 == -113;\n    r2 = PyErr_Occurred();\n"

    bodies = {"pure": "", "raises": "    PyErr_SetNone(error);\n", "virtual": "    GET(x)(x);\n"}
    bodies |= {f"via_{name}": calling(name) for name in bodies}
    bodies["top"] = "".join(map(calling, bodies))
    edited = SETUP["drop_needless_checks"]("".join(function(*each) for each in bodies.items()))
    assert set(re.findall(r"CPyDef_(\w+)\(x\);\n +r1 = 0;", edited)) == {"pure", "via_pure"}


def test_each_docstring_must_find_its_place():
    with pytest.raises(SETUP["Uncompilable"], match="docstring of Board"):
        SETUP["restore_docstrings"]("{};", [ROOT / "rules_engine/core/grid/board.py"], {"Board"})


@pytest.mark.parametrize(
    ("args", "long_work"),
    [
        (["simulate", "tictactoe", "--games=4", "--jobs=2", "--vary=board.width=3,4"], True),
        (["solve", "tictactoe", "XX./OO./..."], True),
        (["resolve", "puyo", "RRRR.."], False),
    ],
)
def test_an_uncompiled_engine_says_so_once_before_long_work(args, long_work):
    notes = run(*args).notes
    assert len(notes) == (long_work and not COMPILED)
    assert all("pip install" in note for note in notes)
