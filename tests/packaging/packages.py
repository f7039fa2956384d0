"""Build the sdist and the wheel, audit them, and install the project in each way that users do.

    python -m tests.packaging.packages

It needs git, a C compiler and a package index, and installs its own tools. Everything happens in
a temporary folder. With --every-python, it also builds on each other Python from 3.11 that is on
PATH or under pyenv.
"""

import os
import re
import runpy
import shutil
import sys
import sysconfig
import tarfile
import tempfile
import tomllib
import venv
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tests.scratch import ROOT, copy_project, run

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
MODULE = "poker_rules/cards/_compiled.abi3.so"
BUILD = runpy.run_path(str(ROOT / "csrc/build_engine.py"))
SUFFIX = sysconfig.get_config_var("EXT_SUFFIX")
FELL_BACK = "RuntimeWarning: the C back end of poker_rules cannot be loaded"
NO_COMPILER = {"CC": "no-such-compiler", "LDSHARED": "no-such-compiler"}


def other_pythons():
    """One interpreter for each version but this one."""
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    found = {}
    for folder in [*pyenv.glob("versions/*/bin"), *map(Path, os.get_exec_path())]:
        for path in folder.glob("python3.*"):
            minor = re.fullmatch(r"python3\.(\d+)(t?)", path.name)
            if minor and int(minor[1]) >= 11 and folder.name != "shims":
                found.setdefault(f"3.{minor[1]}{minor[2]}", path)
    found.pop(f"3.{sys.version_info.minor}{sys.abiflags}", None)
    return sorted(found.items())


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


class Workshop:
    def __init__(self, folder):
        self.folder = folder
        self.run = partial(run, cwd=folder, PIP_NO_COMPILE="1", PIP_DISABLE_PIP_VERSION_CHECK="1")
        self.source = copy_project(folder / "source")
        self.files = files_in(self.source)
        venv.create(folder / "tools", with_pip=True)
        self.tool = partial(self.run, folder / "tools/bin/python", "-m")
        self.tool("pip", "install", "build", *PROJECT["build-system"]["requires"])

    def build(self):
        """With no option, `build` makes the wheel from the sdist."""
        (self.source / MODULE).write_text("left by an earlier build")
        options = ("--no-isolation", "--outdir", "dist")
        self.tool("build", *options, self.source, POKER_RULES_BACKEND="c")
        (self.source / MODULE).unlink()
        (self.sdist,) = self.folder.glob("dist/*.tar.gz")
        (self.wheel,) = self.folder.glob("dist/*-cp3*-cp3*.whl")

    def contents(self):
        with tarfile.open(self.sdist) as sdist:
            shipped = {name.partition("/")[2] for name in sdist.getnames()}
        assert shipped == self.files | {"PKG-INFO"}, shipped ^ self.files
        with zipfile.ZipFile(self.wheel) as wheel:
            shipped = set(wheel.namelist())
        about = f"poker_rules-{PROJECT['project']['version']}.dist-info"
        notes = ("METADATA", "RECORD", "WHEEL", "entry_points.txt", "licenses/LICENSE")
        wanted = {name for name in self.files if name.startswith("poker_rules/")}
        for library in BUILD["LIBRARIES"]:
            sources = [path.relative_to(ROOT).as_posix() for path in BUILD["sources"](library)]
            sources.append(f"poker_rules/{library}__mypyc.py")
            wanted |= {name.replace(".py", SUFFIX) for name in sources}
        wanted |= {MODULE, "poker_rules/py.typed", *(f"{about}/{name}" for name in notes)}
        assert shipped == wanted, shipped ^ wanted
        sizes = [f"{path.name} ({path.stat().st_size // 1000} kB)" for path in self.dist()]
        return f"{' and '.join(sizes)} hold what they should and no more"

    def dist(self):
        return self.sdist, self.wheel

    def audits(self):
        python = self.install("audits", "twine", "abi3audit")
        self.run(python, "-m", "twine", "check", "--strict", *self.dist())
        with zipfile.ZipFile(self.wheel) as wheel:
            evaluator = wheel.extract(MODULE, self.folder / "unpacked")
        self.run(python, "-m", "abi3audit", "--strict", "--assume-minimum-abi3", "3.11", evaluator)
        return "twine check passes, and the evaluator keeps to the limited API"

    def install(self, name, *arguments, python=sys.executable, **settings):
        """Install into a new, empty environment, and return its interpreter."""
        self.run(python, "-m", "venv", "--without-pip", name)
        python = self.folder / name / "bin/python"
        # pip would keep a wheel that it built, and use it under other settings.
        self.tool("pip", "--python", python, "install", "--no-cache-dir", *arguments, **settings)
        return python

    def use(self, python, backend, engine="compiled", warnings=0, **settings):
        script = ROOT / "tests/packaging/installed.py"
        printed = self.run(python, "-I", script, backend, engine, **settings)
        assert printed.count("Warning:") == printed.count(FELL_BACK) == warnings, printed

    def from_the_wheel(self):
        self.use(self.install("wheel", self.wheel), "c")
        return "the wheel installs and runs"

    def oldest_cffi(self):
        (cffi,) = (need.replace(">=", "==") for need in PROJECT["project"]["dependencies"])
        self.use(self.install("oldest", self.wheel, cffi), "c")
        return f"the wheel runs with {cffi}"

    def from_the_sdist(self, version, python):
        self.use(self.install(f"sdist-{version}", self.sdist, python=python), "c")
        return f"the sdist installs compiled and runs on Python {version}"

    def from_git(self):
        clone = shutil.copytree(self.source, self.folder / "repository")
        git = partial(self.run, "git", "-c", "user.name=test", "-c", "user.email=", cwd=clone)
        git("init")
        git("add", ".")
        git("commit", "--no-gpg-sign", "--no-verify", "-m", "All")
        self.use(self.install("git", f"git+{clone.as_uri()}"), "c")
        return "a git URL installs compiled and runs"

    def without_cffi(self):
        python = self.install("no-deps", "--no-deps", self.wheel)
        self.use(python, "python", "compiled", warnings=1)
        self.use(python, "python", "compiled", POKER_RULES_BACKEND="python")
        refusal = self.run(python, "-Ic", "import poker_rules", fails=True, POKER_RULES_BACKEND="c")
        assert "ImportError: POKER_RULES_BACKEND is c, but" in refusal, refusal
        return "with --no-deps the Python back end runs, and says so once unless it was chosen"

    def without_a_compiler(self):
        python = self.install("no-compiler", self.sdist, **NO_COMPILER)
        self.use(python, "python", "interpreted", warnings=1)
        return "with no compiler the sdist installs, and the import says that it fell back"

    def chosen_at_build_time(self):
        options = ("--wheel", "--no-isolation", "--outdir", "chosen")
        build = partial(self.tool, "build", *options, copy_project(self.folder / "second"))
        refusal = build(fails=True, POKER_RULES_BACKEND="c", **NO_COMPILER)
        assert "POKER_RULES_BACKEND is c, but the C back end could not be built" in refusal, refusal
        refusal = build(fails=True, POKER_RULES_BACKEND="rust")
        assert "must be c or python, not 'rust'" in refusal, refusal
        build(POKER_RULES_BACKEND="python")
        (pure,) = self.folder.glob("chosen/*-py3-none-any.whl")
        with zipfile.ZipFile(pure) as wheel:
            assert MODULE not in wheel.namelist()
        return "POKER_RULES_BACKEND=c needs a compiler to build, and =python builds a pure wheel"


def main():
    with tempfile.TemporaryDirectory() as folder:
        shop = Workshop(Path(folder))
        shop.build()
        checks = [shop.contents, shop.audits, shop.from_git, shop.from_the_wheel]
        if "--every-python" in sys.argv:
            checks += [partial(shop.from_the_sdist, *python) for python in other_pythons()]
        checks += [shop.oldest_cffi, shop.without_cffi]
        checks += [shop.without_a_compiler, shop.chosen_at_build_time]
        with ThreadPoolExecutor(4) as pool:
            for result in pool.map(lambda check: check(), checks):
                print("ok:", result, flush=True)


if __name__ == "__main__":
    main()
