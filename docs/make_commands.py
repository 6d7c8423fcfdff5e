"""Write commands.md from the command line's own help."""

import inspect
from pathlib import Path

import typer.main

from ledger.cli.app import build

PAGE = Path(__file__).with_name("commands.md")
OPENING = """# Commands

This page is made by `python docs/make_commands.py`.

Every command takes `--db PATH`, before or after its name. Every read takes
`--format table|csv|json`; CSV and JSON are complete and unrounded unless `--top` or `--limit` is
given. Data goes to standard output, and notices and errors to standard error. An error exits with a
code other than 0 and changes nothing. Tables honour `NO_COLOR`, and drop their lesser columns only
on a narrow terminal. `ledger --install-completion` sets up the shell to complete teams and types.
"""
SHARED = ("db", "format")


def commands(group=None, path=()):
    """Each command that does something, with the words that call it."""
    group = group or typer.main.get_command(build())
    for name, command in sorted(group.commands.items()):
        if command.callback:
            yield (*path, name), command
        if hasattr(command, "commands"):
            yield from commands(command, (*path, name))


def section(path, command):
    about, example = inspect.cleandoc(command.help).split("Example: ")
    lines = [f"## {' '.join(path)}", "", about.strip(), "", "```sh", example.strip(), "```"]
    if parameters := [each for each in command.params if each.name not in SHARED]:
        lines += ["", "| Takes | Meaning |", "|---|---|", *map(row, parameters)]
    return "\n".join(lines)


def row(parameter):
    if parameter.param_type_name == "argument":
        name = (parameter.metavar or parameter.name.upper()) + "..." * (parameter.nargs == -1)
        usage = name if parameter.required else f"[{name}]"
    else:
        choices = "|".join(parameter.type_descriptor.choices or ())
        flags = " / ".join([*parameter.opts, *parameter.secondary_opts])
        usage = f"{flags} {parameter.metavar or choices}".strip()
    default = f" Default: {parameter.default}." if parameter.default else ""
    return "| `{}` | {}{} |".format(usage.replace("|", r"\|"), parameter.help, default)


def page():
    return "\n".join([OPENING, *(section(*each) + "\n" for each in commands())])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
