"""The manual's code runs, its rulesets pass their examples, and its links lead somewhere.

A page's blocks run in order in one folder. A block that begins with a comment naming a file
is written to it. Python runs in one namespace, and then each `$ rules-engine` line of a console
block must print what follows it, where `...` stands for anything.

The code and the examples of the latest release's manual must go on working too.
"""

import doctest
import re
import shlex
import shutil
import subprocess

import pytest

from support import BUNDLED, COMMAND, EXAMPLES, PYTHON, ROOT, child_environment, rules, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RELEASE = ROOT / "tests" / "fixtures" / "manual"
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND_AND_OUTPUT = re.compile(r"^\$ rules-engine (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
FILE_NAME = re.compile(r"# ([\w./-]+\.\w+)\n")


def named(page):
    return f"release-{page.name}" if RELEASE in page.parents else page.name


@pytest.mark.parametrize("page", PAGES + sorted(RELEASE.glob("docs/*.md")), ids=named)
def test_the_code_runs(page, tmp_path):
    shutil.copytree(
        RELEASE / "docs/examples" if RELEASE in page.parents else EXAMPLES,
        tmp_path / "docs" / "examples",
    )
    script, commands, rulesets = "", [], []
    for number, (language, code) in enumerate(BLOCK.findall(page.read_text("utf-8"))):
        named = FILE_NAME.match(code)
        if language in ("toml", "yaml") or named:
            path = tmp_path / (named[1] if named else f"block-{number}.{language}")
            path.write_text(code, "utf-8")
            rulesets += [path] if language in ("toml", "yaml") else []
        if language == "python":
            script += code + "\n"
        elif language == "console":
            commands += COMMAND_AND_OUTPUT.findall(code.replace("\\\n", " "))

    def succeeds(*args, **options):
        options |= {
            "cwd": tmp_path,
            "env": child_environment(PYTHONPATH=str(tmp_path), COLUMNS="100"),
        }
        done = subprocess.run(*args, stdin=subprocess.DEVNULL, capture_output=True, **options)
        assert done.returncode == 0, (args, done.stderr.decode())
        return done.stdout.decode()

    if script:
        (tmp_path / "page_script.py").write_text(script, "utf-8")
        succeeds([*PYTHON, "page_script.py"])
    for command, shown in commands:
        printed = succeeds(f"{shlex.join(COMMAND)} {command}", shell=True)
        assert shown.replace("...", "").strip(), f"show some of what this prints: {command}"
        assert doctest.OutputChecker().check_output(shown, printed, LOOSELY), (command, printed)
    if rulesets:
        plugins = [p for p in tmp_path.glob("*.py") if "@hookimpl" in p.read_text("utf-8")]
        flags = [f"--plugin={plugin}" for plugin in plugins if plugin.name != "page_script.py"]
        done = run("check", *rulesets, *flags, cwd=tmp_path)
        assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", [PAGES[0], RELEASE / "README.md"], ids=named)
def test_the_readme_is_a_doctest(page):
    (session,) = [code for kind, code in BLOCK.findall(page.read_text("utf-8")) if kind == "pycon"]
    test = doctest.DocTestParser().get_doctest(session, {}, "README.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted and not failed


def test_the_examples_of_the_release_still_work(tmp_path):
    examples = shutil.copytree(RELEASE / "docs" / "examples", tmp_path / "examples")
    package = examples / "tens-and-shifts"
    entry = package / "src" / "tens_and_shifts-0.dist-info"  # as if it were installed
    entry.mkdir()
    (entry / "METADATA").write_text("Name: tens-and-shifts\nVersion: 0\n")
    (entry / "entry_points.txt").write_text("[rules_engine]\ntens-and-shifts = tens_and_shifts\n")
    environment = child_environment(PYTHONPATH=str(package / "src"))
    rulesets = [*examples.glob("*.toml"), "pack", "tens", "shifts"]
    for command in (
        [*PYTHON, "-m", "pytest", "-q", "-p", "no:cacheprovider", package],
        [*PYTHON, "own_board.py"],
        [*COMMAND, "check", *rulesets, "--plugin=renju.py"],
    ):
        done = subprocess.run(command, cwd=examples, env=environment, capture_output=True)
        assert done.returncode == 0, (done.stdout + done.stderr).decode()


def test_the_readme_shows_real_output():
    shown = next(
        code for kind, code in BLOCK.findall(PAGES[0].read_text("utf-8")) if kind == "text"
    )
    assert run("resolve", "puyo", EXAMPLES / "chain.txt", COLUMNS="80").stdout.startswith(shown)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = BLOCK.sub("", page.read_text("utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_in(target), (path, anchor)


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_the_table_of_games_is_whole_and_true():
    table = (ROOT / "docs" / "games.md").read_text("utf-8")
    rows = dict(re.findall(r"^\| \[([\w-]+)\]\S+ \|[^|]+\|(.*)", table, re.MULTILINE))
    assert sorted(rows) == BUNDLED
    for name, row in rows.items():
        own = (ROOT / "rulesets" / f"{name}.toml").read_text("utf-8").split("[[examples]]")[0]
        words = re.findall(r"\w+", re.sub(r"# .*", "", own) + str(rules(name).as_dict()))
        assert {word.strip("[]") for word in re.findall(r"`(.*?)`", row)} <= set(words), name
