"""The manual: its links, its length, and its reference against what the code declares."""

import re
import tomllib

import click
import pytest
from msgspec import inspect

from pi_table.app.cli import main
from pi_table.app.config.sections import ConfigWithGames
from tests.guides import ROOT

DOCS = ROOT / "docs"
PAGES = sorted(page for pattern in ("*.md", "docs/**/*.md", "hardware/**/*.md") for page in ROOT.glob(pattern))
TOO_LONG_TO_SHOW = {"leds.sides", "leds.legs", "tango.deck"}


def read(page):
    return page.read_text(encoding="utf-8")


def links(page):
    """Each file that it links to or shows, with the heading's anchor if there is one."""
    targets = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', read(page))
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in targets]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", read(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_a_page_is_in_the_contents_and_its_links_and_pictures_are_there(page):
    assert page in {ROOT / "README.md", DOCS / "README.md", *(file for file, _ in links(DOCS / "README.md"))}
    assert [file for file, _ in links(page) if not file.exists()] == []
    assert [(file, anchor) for file, anchor in links(page) if anchor and anchor not in anchors(file)] == []


def test_the_pages_that_the_code_names_are_there():
    patterns = "pi_table/**/*.py", "tests/**/*.py", "*/*.py", "*/*.mk", "firmware/*", "systemd/*", ".github/**/*.yml"
    sources = [file for pattern in patterns for file in ROOT.glob(pattern)]
    named = {page for file in sources for page in re.findall(r"docs/[\w/-]+\.md", read(file))}
    assert named and [page for page in named if not (ROOT / page).exists()] == []


def test_it_stays_short_and_a_parent_reads_the_rules_in_three_minutes():
    words = {page: len(read(page).split()) for page in DOCS.rglob("*.md")}
    assert sum(words.values()) <= 22_000
    assert max(words[DOCS / f"play/{language}.md"] for language in ("en", "nb")) <= 3 * 200


def declared_keys():
    for field in inspect.type_info(ConfigWithGames).fields:
        if isinstance(field.type, inspect.StructType):
            yield from ((f"{field.name}.{key.name}", key.type) for key in field.type.fields)
        else:
            yield field.name, field.type


def test_the_configs_reference_has_each_key_with_its_default_and_its_range_or_choices(cli):
    rows = re.findall(r"(?m)^\| `([\w.]+)` \| (.*?) \|(.*)\|$", read(DOCS / "reference/config.md"))
    declared, defaults = dict(declared_keys()), tomllib.loads(cli("config").stdout)
    assert [key for key, _, _ in rows] == list(declared)
    for key, default, meaning in rows:
        section, _, name = key.rpartition(".")
        if key not in TOO_LONG_TO_SHOW:
            assert tomllib.loads(f"it = {default.strip('`')}")["it"] == defaults.get(section, defaults)[name], key
        match declared[key]:
            case inspect.IntType(ge=least, le=most):
                assert re.search(rf"\b{least} to {most}\b", meaning), key
            case inspect.LiteralType(values=choices):
                assert set(re.findall(r'`"?(\w+)"?`', default + meaning)) == set(map(str, choices)), key


def test_the_commands_reference_has_each_command_with_its_arguments_and_flags():
    def usage(command):
        for param in command.params:
            if isinstance(param, click.Argument):
                yield param.name.upper()
            elif not param.hidden:
                yield param.opts[-1]

    lines = re.findall(r"(?m)^- `pi-table (\w+)(.*?)`", read(DOCS / "reference/commands.md"))
    documented = {name: re.findall(r"(--[\w-]+|[A-Z]+)(?: [A-Z]+(?=]))?", rest) for name, rest in lines}
    assert documented == {name: list(usage(command)) for name, command in main.commands.items()}
