"""Sphinx settings, and the directive that lists the error codes from the source."""

import importlib
import inspect
import re
from enum import Enum

from sphinx.pycode import ModuleAnalyzer
from sphinx.util.docutils import SphinxDirective

import poker_rules

project = "poker_rules"
release = poker_rules.__version__
copyright = "2026, the poker_rules developers"

extensions = ["myst_parser", "sphinx.ext.autodoc"]
exclude_patterns = ["_build"]
html_theme = "furo"
html_title = f"{project} {release}"
html_static_path = ["_static"]
html_css_files = ["wide.css"]
myst_heading_anchors = 3

autodoc_member_order = "bysource"
autodoc_default_options = {
    "members": True,
    "undoc-members": True,
    "inherited-members": "BaseException,tuple,str,int,Enum",
    "exclude-members": "Code",
}

nitpick_ignore_regex = [
    # The build fetches no other project's index, so the standard library's names have no targets.
    ("py:.*", r"array|(collections|concurrent|datetime|decimal|enum|os|pathlib|random|array)\..*"),
    # Codes are listed on their own page.
    ("py:class", r".*\.Code"),
    # Private aliases, whose docstrings say what they stand for.
    ("py:class", r"Chance|Debt|State|Status|CardsLike|RangeLike"),
    ("py:class", r"poker_rules\.cards\._(deck\.ByteSource|evaluate_many\.Out)"),
]


class ErrorCodes(SphinxDirective):
    """A section for each error class of the named packages, with a table of its codes."""

    has_content = True

    def run(self):
        lines = []
        for package in self.content:
            module = importlib.import_module(package)
            for name in module.__all__:
                if codes := getattr(getattr(module, name), "Code", None):
                    notes = ModuleAnalyzer.for_module(codes.__module__).find_attr_docs()
                    lines += [f"## {name}", f"{{class}}`{package}.{name}`", ""]
                    lines += ["| Code | Meaning |", "|---|---|"]
                    for code in codes:
                        meaning = " ".join(notes[codes.__qualname__, code.name])
                        lines.append(f"| `{code}` | {meaning} |")
        return self.parse_text_to_nodes("\n".join(lines), allow_section_headings=True)


def hide_private_constructors(app, what, name, obj, options, signature, returns):
    """Enums, errors and values that only the library builds, are shown without arguments."""
    private = re.search(r"(\(|, )_", signature or "")
    if inspect.isclass(obj) and (private or issubclass(obj, Enum | Exception)):
        return "", None
    return None


def setup(app):
    app.add_directive("error-codes", ErrorCodes)
    app.connect("autodoc-process-signature", hide_private_constructors)
