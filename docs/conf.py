"""Sphinx's settings for `make site`. The pages are the Markdown that is read in the repository, where it lies."""

import re
from pathlib import Path

from pi_table import __version__

ROOT = Path(__file__).resolve().parents[1]
CONTENTS = ROOT / "docs/README.md"

project, release = "pi-table", __version__
extensions = ["myst_parser"]
root_doc = "README"
include_patterns = ["*.md", "docs/**.md", "hardware/**.md"]
exclude_patterns = [".*", "build"]
myst_heading_anchors = 4
myst_enable_extensions = ["html_image"]
smartquotes = False  # or a flag's two hyphens become a dash
html_theme = "furo"
html_show_copyright = html_copy_source = False


def sidebar():
    """The contents page's headings, each with the pages that it links to."""
    for section in CONTENTS.read_text(encoding="utf-8").split("\n## ")[1:]:
        pages = [(CONTENTS.parent / link).resolve().relative_to(ROOT) for link in re.findall(r"\]\((.*?)\)", section)]
        listed = "\n".join(page.as_posix() for page in pages)
        yield f"\n```{{toctree}}\n:hidden:\n:caption: {section.splitlines()[0]}\n{listed}\n```\n"


def add_sidebar(app, name, source):
    if name == root_doc:
        source[0] += "".join(sidebar())
    elif ROOT / f"{name}.md" == CONTENTS:
        source[0] = f"---\norphan: true\n---\n{source[0]}"


def name_folders(app, name, source):
    """A linked file becomes a download. A folder can't, so its path in the repository is given."""

    def named(link):
        target = ((ROOT / name).parent / link["target"]).resolve()
        return f'<abbr title="{target.relative_to(ROOT)}/">{link["words"]}</abbr>' if target.is_dir() else link[0]

    source[0] = re.sub(r"\[(?P<words>[^]]*)]\((?P<target>[\w./-]+)\)", named, source[0])


def setup(app):
    app.connect("source-read", add_sidebar)
    app.connect("source-read", name_folders)
