"""What the manual names exists, and what exists is in the manual."""

import re

import pytest
from typer.main import get_command

from rerail import Client
from rerail.cli.app import application
from tests.manual.pages import PAGES, ROOT, blocks, inline, tokens

RERAIL = get_command(application())


def anchors(page):
    found = tokens(page)
    titles = (found[n + 1].content for n, it in enumerate(found) if it.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def targets(page):
    links = [*inline(page, "link_open"), *inline(page, "image")]
    return [it.attrGet("href") or it.attrGet("src") for it in links]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in (it for it in targets(page) if "://" not in it):
        path, _, anchor = target.partition("#")
        file = page.parent / path if path else page
        assert file.exists(), target
        assert not anchor or anchor in anchors(file), target


def test_the_readme_lists_every_page():
    listed = {ROOT / target for target in targets(ROOT / "README.md")}
    assert set(PAGES) - listed == {ROOT / "README.md"}


GROUPS = "strategy", "branch", "token"


def flags(command):
    shown = (param for param in command.params if not getattr(param, "hidden", False))
    return {flag for param in shown for flag in param.opts if flag.startswith("--")}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_and_options_that_it_names_exist(page):
    texts = [it.content for it in inline(page, "code_inline")]
    texts += [it.text for it in blocks(page) if it.language in ("sh", "")]
    for typed in re.findall(r"(?:^|\|\| )rerail ([a-z][^#|\n]*)", "\n".join(texts), re.MULTILINE):
        name, *words = typed.split()
        if typed == "source":  # the name of a connection
            continue
        command = RERAIL.commands[name]
        command = command.commands[words[0]] if name in GROUPS else command
        assert {word for word in words if word.startswith("--")} <= flags(command), typed


def test_every_command_and_option_is_in_the_reference():
    reference = (ROOT / "docs/commands.md").read_text()
    commands = [
        it
        for group in (RERAIL, *map(RERAIL.commands.get, GROUPS))
        for it in group.commands.values()
    ]
    names = {name for command in commands for name in (command.name, *flags(command))}
    assert [name for name in names if not re.search(rf"[` ]{name}\b", reference)] == []


def test_the_clients_methods_that_it_names_exist():
    table = (ROOT / "docs/python.md").read_text().partition("| method | gives |")[2]
    named = re.findall(r"`(\w+)", "".join(re.findall(r"^\|[^|]*", table, re.MULTILINE)))
    assert "rollback" in named
    assert [name for name in named if not hasattr(Client, name)] == []
