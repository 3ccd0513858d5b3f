"""Compiles the core and the built-in workers with mypyc, and carries on if it cannot."""

import ast
import contextlib
import os
import re
import shutil
import sys
from pathlib import Path

from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

SOURCES = {
    "rules_engine": "rules_engine",
    "rules_engine.plugins": "plugins",
    "rules_engine.rulesets": "rulesets",
}

# Error handling makes even a one-line method look too large to inline. Clang ignores these.
_INLINE_MORE = [
    "--param=max-inline-insns-auto=250",
    "--param=inline-unit-growth=150",
    "--param=large-function-growth=400",
    "--param=early-inlining-insns=40",
]


def compiled_modules() -> list[Path]:
    """Every module that uses mypyc's native types, marks a class final, or asks to be."""
    paths = [*Path("rules_engine").glob("*/*.py"), *Path("rules_engine/plugins").glob("*/*.py")]
    marks = re.compile(r"^(from mypy_extensions import|@final$|# mypyc: compile)", re.MULTILINE)
    return sorted(path for path in paths if marks.search(path.read_text("utf-8")))


def mend_deallocators(text: str) -> str:
    """mypyc 2.5 defers deep deallocations through a GC header, which acyclic classes lack."""

    def mend(function: re.Match[str]) -> str:
        tracked = "PyObject_GC_UnTrack" in function[0]
        return function[0] if tracked else re.sub(r"CPy_TRASHCAN_\w+\(.*\)", "", function[0])

    return re.sub(r"^\w+_dealloc\(.*?^}", mend, text, flags=re.DOTALL | re.MULTILINE)


def expect_indices_in_range(text: str) -> str:
    """Unhinted, the C compiler lays out the path for a negative index as the usual one."""
    check = r"((cpy_r_\w+) = \(uint64_t\)\w+ < \(uint64_t\)\w+;\s+if )\(\2\)"
    return re.sub(check, r"\1(likely(\2))", text)


def restore_docstrings(text: str, modules: list[Path]) -> str:
    """mypyc keeps only signatures. Put the public classes' help text back into its C."""
    for path in modules:
        for cls in ast.parse(path.read_text("utf-8")).body:
            if isinstance(cls, ast.ClassDef) and ast.get_docstring(cls):
                text = _document_class(text, cls)
    return text


def _document_class(text: str, cls: ast.ClassDef) -> str:
    def literal(node: ast.ClassDef | ast.FunctionDef) -> str:
        return '"' + "".join(f"\\{byte:03o}" for byte in ast.get_docstring(node).encode()) + '"'

    def insert(table: str, pattern: str, replacement: str) -> None:
        nonlocal text
        start = re.search(table, text)
        found = start and re.compile(pattern, re.DOTALL).search(text, start.end())
        if found and found.start() < text.index("};", start.end()):
            text = text[: found.start(1)] + replacement + text[found.end(1) :]

    after_signature = r'\\n--\\n\\n"()\)'
    insert(rf"___{cls.name}_template_ = {{", rf"\.tp_doc = .*?{after_signature}", literal(cls))
    for method in cls.body:
        if isinstance(method, ast.FunctionDef) and ast.get_docstring(method):
            entry, doc = rf'{{"{method.name}",', literal(method)
            insert(rf"___{cls.name}_methods\[\] = {{", entry + r"[^}]*?" + after_signature, doc)
            insert(rf"___{cls.name}_getseters\[\] = {{", entry + r"[^}]*?(NULL), NULL}", doc)
    return text


class CompileIfPossible(build_ext):
    """All or nothing: the small extension modules are useless without the shared one."""

    def run(self) -> None:
        self.extensions = []
        if self.editable_mode:
            return
        stage = Path(self.build_temp, "stage").resolve()
        self.build_lib = str(Path(self.build_lib).resolve())
        self.build_temp = "objects"
        try:
            self._compile(stage)
        except (CCompilerError, ExecError, PlatformError, OSError) as error:
            print(f"warning: not compiled, so it will run slower: {error}", file=sys.stderr)
            for path in self.get_outputs():
                Path(path).unlink(missing_ok=True)
            self.extensions = []

    def _compile(self, stage: Path) -> None:
        from mypyc.build import mypycify

        shutil.rmtree(stage / "rules_engine", ignore_errors=True)
        for package, folder in SOURCES.items():
            shutil.copytree(folder, stage / package.replace(".", "/"))
        with contextlib.chdir(stage):
            modules = compiled_modules()
            self.extensions = mypycify(
                [
                    "--config-file=",
                    "--always-true=COMPILING",
                    "--ignore-missing-imports",
                    "--follow-imports=silent",
                    *map(str, modules),
                ],
                group_name="rules_engine.compiled",
                debug_level="0",
            )
            for extension in self.extensions:
                extension._needs_stub = False
                extension.extra_compile_args = [
                    a for a in extension.extra_compile_args if a != "-Werror"
                ]
                if os.name == "posix":
                    extension.extra_compile_args += _INLINE_MORE
            c_file = Path(self.extensions[0].sources[0])
            text = expect_indices_in_range(mend_deallocators(c_file.read_text("utf-8")))
            c_file.write_text(restore_docstrings(text, modules), "utf-8")
            self.parallel = True
            super().run()


setup(
    package_dir=SOURCES,
    packages=[
        *SOURCES,
        *(f"{name}.{sub}" for name, folder in SOURCES.items() for sub in find_packages(folder)),
    ],
    # A stand-in that marks the wheel as platform-specific; the build makes the real ones.
    ext_modules=[Extension("rules_engine.compiled__mypyc", [], optional=True)],
    cmdclass={"build_ext": CompileIfPossible},
)
