"""Compiles the core and the built-in workers with mypyc, and carries on if it cannot."""

import ast
import contextlib
import hashlib
import os
import re
import shutil
import sys
import sysconfig
from collections.abc import Callable
from importlib import metadata
from pathlib import Path

from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import CCompilerError, ExecError, PlatformError

SOURCES = {
    "rules_engine": "rules_engine",
    "rules_engine.plugins": "plugins",
    "rules_engine.rulesets": "rulesets",
}

# Every module under these folders is compiled, however deep, unless it is named below.
COMPILED = ["support", "core", "**/workers"]
INTERPRETED = {  # what no move waits for, since each compiled line slows the install
    "support": "annotations blame build errors extras files frozen limits machine signals wording",
    "core/grid": "board_input board_tables board_text drawing pieces selection symbols tile",
    "core/resolution": "host_change setup",
    "core/formulas": "parser syntax vocabulary",
    "core/play": "fairness given marks reader saves snapshots source stepping view",
    "core/play/clock": "button records",
}

# Error handling makes even a one-line method look too large to inline. Clang ignores these.
TUNING = [
    "--param=max-inline-insns-auto=250",
    "--param=inline-unit-growth=150",
    "--param=large-function-growth=400",
    "--param=early-inlining-insns=40",
    "--param=builtin-expect-probability=99",
    "-fno-plt",
]
QUIET = ["-w", "-Wno-misleading-indentation"]  # that one check would double the time
HARMLESS = {"likely", "unlikely", "PyErr_Occurred", "CPy_AddTraceback"}  # calls that raise nothing
OUT_OF_LINE = """#ifdef __GNUC__
struct _object;
__attribute__((noinline)) void CPy_AddTraceback(const char *, const char *, int, struct _object *);
#endif
"""
ON_EVERY_CORE = ["-flto=auto"]  # mypyc writes one large C file, and this splits it


class Uncompilable(Exception):
    """mypyc refused the source, or wrote C that we do not know."""


def compiled_modules(package: Path) -> list[Path]:
    exceptions = {
        package / folder / f"{name}.py"
        for folder, names in INTERPRETED.items()
        for name in names.split()
    }
    chosen = {path for folder in COMPILED for path in package.glob(f"{folder}/**/*.py")}
    if missing := exceptions - chosen:
        raise RuntimeError(f"setup.py names modules that are gone: {sorted(map(str, missing))}")
    chosen -= {*exceptions, *package.rglob("__init__.py")}
    for path in set(package.rglob("*.py")) - chosen:
        if re.search(r"^(from mypy_extensions |@final$)", path.read_text("utf-8"), re.MULTILINE):
            raise RuntimeError(f"{path} is written to be compiled, so it belongs in a workers/")
    return sorted(chosen)


def replace_all(pattern: str, replacement: str | Callable, text: str, flags: int = 0) -> str:
    edited = re.sub(pattern, replacement, text, flags=flags)
    if edited == text:
        raise Uncompilable(f"mypyc's C has nothing to edit at {pattern!r}")
    return edited


def mend_deallocators(text: str) -> str:
    """mypyc 2.5 defers deep deallocations through a GC header, which acyclic classes lack."""

    def mend(function: re.Match[str]) -> str:
        tracked = "PyObject_GC_UnTrack" in function[0]
        return function[0] if tracked else re.sub(r"CPy_TRASHCAN_\w+\(.*\)", "", function[0])

    return replace_all(r"^\w+_dealloc\(.*?^}", mend, text, re.DOTALL | re.MULTILINE)


def expect_no_errors(text: str) -> str:
    """Unhinted, GCC takes a negative index for the usual one, and inlines each traceback."""
    check = r"((cpy_r_\w+) = \(uint64_t\)\w+ < \(uint64_t\)\w+;\s+if )\(\2\)"
    return OUT_OF_LINE + replace_all(check, r"\1(likely(\2))", text)


def drop_needless_checks(text: str) -> str:
    """mypyc tests every native integer that a call returns, even of a function that cannot fail."""
    bodies = re.findall(r"^\w+ \*?(CPyDef_\w+)\([^\n]*\{$(.*?)^}", text, re.DOTALL | re.MULTILINE)
    calls = {name: set(re.findall(r"(\w+)\(", body)) - HARMLESS for name, body in bodies}
    safe: set[str] = set()
    while more := {name for name, called in calls.items() if called <= safe} - safe:
        safe |= more
    call = r"(= (CPyDef_\w+)\(.*\n(?: +\w+ = \w+\.f0;\n)* +\w+ = )\w+ == (?:239|-113);"
    return replace_all(call, lambda it: f"{it[1]}0;" if it[2] in safe else it[0], text)


def restore_docstrings(text: str, modules: list[Path], public: set[str]) -> str:
    """mypyc keeps only signatures. Put the public classes' help text back into its C."""
    for path in modules:
        for cls in ast.parse(path.read_text("utf-8")).body:
            if isinstance(cls, ast.ClassDef) and cls.name in public and "workers" not in path.parts:
                text = _document_class(text, f"{path.stem}___{cls.name}", cls)
    return text


def _document_class(text: str, name: str, cls: ast.ClassDef) -> str:
    def insert(table: str, pattern: str, node: ast.ClassDef | ast.FunctionDef) -> None:
        nonlocal text
        start = text.find(f"{name}_{table} = {{")
        found = re.compile(pattern, re.DOTALL).search(text, start, text.find("};", start))
        if start < 0 or not found:
            raise Uncompilable(f"mypyc's C has no place for the docstring of {node.name}")
        literal = "".join(f"\\{byte:03o}" for byte in ast.get_docstring(node).encode())
        text = f'{text[: found.start(1)]}"{literal}"{text[found.end(1) :]}'

    after_signature = r'\\n--\\n\\n"()\)'
    insert("template_", rf"\.tp_doc = .*?{after_signature}", cls)
    for method in cls.body:
        if isinstance(method, ast.FunctionDef) and ast.get_docstring(method):
            entry, decorators = rf'{{"{method.name}",', [*map(ast.unparse, method.decorator_list)]
            if decorators in ([], ["optional"]):
                insert("methods[]", entry + r"[^}]*?" + after_signature, method)
            elif decorators == ["property"]:
                insert("getseters[]", entry + r"[^}]*?(NULL), NULL}", method)
    return text


def public_names(package: Path) -> set[str]:
    return set(re.findall(r'"(\w+)",', (package / "__init__.py").read_text("utf-8")))


def fingerprint(package: Path, modules: list[Path]) -> str:
    """Of all that the compiled code depends on."""
    tools = [sys.version, sysconfig.get_platform(), metadata.version("mypy")]
    tools += [os.environ.get(name, "") for name in ("CC", "CFLAGS", "CPPFLAGS", "LDFLAGS")]
    digest = hashlib.sha256(repr(tools).encode() + Path(__file__).read_bytes())
    imported = [*package.glob("support/**/*.py"), *package.glob("core/**/*.py")]
    for path in sorted({package / "__init__.py", package / "toolkit.py", *imported, *modules}):
        digest.update(f"\0{path.relative_to(package)}\0".encode() + path.read_bytes())
    return digest.hexdigest()[:16]


class CopyAfresh(build_py):
    """setuptools keeps its last copy, where a module that has since moved would live on."""

    def run(self) -> None:
        shutil.rmtree(Path(self.build_lib, "rules_engine"), ignore_errors=True)
        super().run()


class CompileIfPossible(build_ext):
    """All or nothing: the small extension modules are useless without the shared one."""

    def run(self) -> None:
        self.extensions = []
        if self.editable_mode:
            return
        library, temp = Path(self.build_lib).resolve(), Path(self.build_temp).resolve()
        stage = temp / "stage"
        shutil.rmtree(stage, ignore_errors=True)
        for package, folder in SOURCES.items():
            shutil.copytree(folder, stage / package.replace(".", "/"))
        modules = compiled_modules(stage / "rules_engine")
        built = temp / f"compiled-{fingerprint(stage / 'rules_engine', modules)}"
        try:
            if not built.is_dir():
                with contextlib.chdir(stage):
                    self._compile([path.relative_to(stage) for path in modules])
                for older in temp.glob("compiled-*"):
                    shutil.rmtree(older)
                (stage / "done").rename(built)
            shutil.copytree(built, library, dirs_exist_ok=True)
        except (Uncompilable, CCompilerError, ExecError, PlatformError, OSError) as error:
            print(f"warning: not compiled, so it will run slower: {error}", file=sys.stderr)
        self.extensions = []

    def build_extension(self, extension: Extension) -> None:
        flags = extension.extra_compile_args
        if os.name == "posix" and extension is self.extensions[0]:
            extension.extra_compile_args = [*flags, *TUNING, *ON_EVERY_CORE]
            extension.extra_link_args = extension.extra_compile_args
            with contextlib.suppress(CCompilerError):  # not every toolchain can
                return super().build_extension(extension)
            extension.extra_compile_args, extension.extra_link_args = [*flags, *TUNING], []
        return super().build_extension(extension)

    def _compile(self, modules: list[Path]) -> None:
        from mypyc.build import mypycify

        # It sees no installed package, so that none can change its verdict on our types.
        checking = ["--config-file=", "--no-site-packages", "--ignore-missing-imports"]
        checking += ["--follow-imports=silent", "--always-true=COMPILING"]
        try:
            self.extensions = mypycify(
                [*checking, *map(str, modules)],
                group_name="rules_engine.compiled",
                opt_level="2",
                debug_level="0",
            )
        except SystemExit as stop:  # a complaint about types, which no user can mend
            raise Uncompilable("mypyc refused the source") from stop
        for extension in self.extensions:
            extension._needs_stub = False
            flags = [flag for flag in extension.extra_compile_args if flag != "-Werror"]
            extension.extra_compile_args = flags + QUIET * (os.name == "posix")
        c_file = Path(self.extensions[0].sources[0])
        text = expect_no_errors(mend_deallocators(c_file.read_text("utf-8")))
        text = drop_needless_checks(text)
        text = restore_docstrings(text, modules, public_names(Path("rules_engine")))
        c_file.write_text(text, "utf-8")
        self.build_lib, self.build_temp, self.parallel = "done", "objects", True
        super().run()


if __name__ == "__main__":
    setup(
        package_dir=SOURCES,
        packages=[
            *SOURCES,
            *(f"{name}.{sub}" for name, path in SOURCES.items() for sub in find_packages(path)),
        ],
        # A stand-in that marks the wheel as platform-specific; the build makes the real ones.
        ext_modules=[Extension("rules_engine.compiled__mypyc", [], optional=True)],
        cmdclass={"build_py": CopyAfresh, "build_ext": CompileIfPossible},
    )
