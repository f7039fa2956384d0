"""Every example in the README, the manual and the docstrings runs, and prints what it shows."""

import doctest
import importlib
import re
import sys
import types
from pathlib import Path

import pytest

import poker_rules

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```(pycon|python)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE

PAGES = [
    page
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if BLOCK.search(page.read_text(encoding="utf-8"))
]
MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for path in sorted(ROOT.glob("poker_rules/**/*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_runs_from_top_to_bottom(page, tmp_path, monkeypatch):
    if page.stem in ("batches", "training") and poker_rules.BACKEND != "c":
        pytest.skip("millions of actions need the kernel")
    monkeypatch.chdir(tmp_path)
    # A real module, because dataclasses and pickle look theirs up by name.
    module = types.ModuleType("example")
    monkeypatch.setitem(sys.modules, "example", module)
    text = page.read_text(encoding="utf-8")
    for block in BLOCK.finditer(text):
        line = text.count("\n", 0, block.start(2))
        if block[1] == "python":
            exec(compile("\n" * line + block[2], str(page), "exec"), vars(module))
            continue
        test = doctest.DocTestParser().get_doctest(block[2], {}, page.name, str(page), line)
        test.globs = vars(module)
        result = doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False)
        assert result.attempted
        assert not result.failed


@pytest.mark.parametrize("name", MODULES)
def test_docstring_examples_print_what_they_show(name):
    module = importlib.import_module(name)
    everyday = {name: getattr(poker_rules, name) for name in poker_rules.__all__}
    result = doctest.testmod(module, extraglobs=everyday, optionflags=FLAGS)
    assert result.attempted
    assert not result.failed
