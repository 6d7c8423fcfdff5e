"""Putting messages into words, from the catalogues in `messages/`.

An entry is a sentence, or a sentence and its advice. Only advice names options and commands, and
the plain voice leaves it out. `{name:style}` fills in a value, in one of `_STYLES` or a format of
Python's. A part in [brackets] is left out if a value in it is missing or empty.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from ledger.model import LedgerError, Match, Message, Voice
from ledger.present import words

# The options whose argument in Python has another name.
_ARGUMENTS = {
    "--from": "start",
    "--to": "end",
    "--column": "columns",
    "--status": "statuses",
    "--weekday": "weekdays",
    "--month-first": "day_first",
}
_STYLES: dict[str, Callable[..., str]] = {
    "quoted": words.quoted,
    "count": words.count,
    "shell": words.shell_word,
    "setting": words.setting_text,
    "spaced": lambda name: name.replace("_", " "),
    "change": words.change_text,
    "numbered": words.numbered,
    "differences": lambda pair: words.differences(*pair),
    "tiebreaks": words.tiebreaks,
    "structure": words.structure_text,
    "mappings": words.mappings_text,
    "and": lambda items: " and ".join(map(str, items)),
    "clauses": lambda clauses: "; ".join(map(str, clauses)).capitalize(),
    "apart": lambda items: "; ".join(map(str, items)),
}
# `{names:list 3 quoted}` shows the first three, each in that style.
_LISTS = {"list": (words.listed, "12"), "lines": (words.indented, "20")}


@cache
def catalogue(name: str) -> dict[str, Any]:
    import tomllib

    return tomllib.loads((Path(__file__).parent / f"messages/{name}.toml").read_text("utf-8"))


def word(message: Message, voice: Voice) -> str:
    text = (speaker := _Speaker(voice)).say(message)
    if voice != "python" or not speaker.options:
        return text
    names = (_ARGUMENTS.get(option, option[2:].replace("-", "_")) for option in speaker.options)
    hint = f"(In Python: {', '.join(f'{name}=' for name in dict.fromkeys(names))})"
    return f"{text} {hint}"


class _Speaker(Formatter):
    def __init__(self, voice: Voice) -> None:
        self.voice = voice
        self.options: list[str] = []  # those that the advice so far has named, outside commands

    def say(self, message: Message) -> str:
        names = ["errors"] if isinstance(message, LedgerError) else ["reads", "writes", "imports"]
        entries = (catalogue(name).get(message.code) for name in names)
        if (entry := next(filter(None, entries), None)) is None:
            return message.code  # a caller's own error, already in words
        sentence, advice = (entry, "") if isinstance(entry, str) else entry
        if self.voice == "browser":
            advice = catalogue("browser").get(message.code, "")
        if advice and self.voice != "plain":
            sentence += f" {advice}" if sentence and not advice.startswith("\n") else advice
            self.options += re.findall(r"--[a-z-]+", re.sub("`.*?`", "", advice))
        values = {**vars(message), "ids": message.ids, **message.values}
        values["match"] = message.matches[0] if message.matches else None
        if "{subject}" in sentence and "subject" not in values:
            values["subject"] = self._subject(message.field or "")
        sentence = re.sub(
            r"(?s)\[(.*?)\]", lambda part: part[1] * _filled(part[1], values), sentence
        )
        return self.vformat(sentence, (), values)

    def format_field(self, value: Any, format_spec: str) -> str:
        style, *options = format_spec.split() or [""]
        if style in _STYLES:
            return _STYLES[style](value, *options)
        if style in _LISTS:
            join, usual = _LISTS[style]
            most, *item_style = options or [usual]
            return join(
                value, int(most), lambda item: self.format_field(item, " ".join(item_style))
            )
        if style == "joined":
            return " ".join(self.format_field(item, " ".join(options)) for item in value)
        if isinstance(value, Message):
            return self.say(value)
        return words.described(value) if isinstance(value, Match) else format(value, format_spec)

    def _subject(self, field: str) -> str:
        option = f"--{field.replace('_', '-')}" if self.voice == "terminal" else field
        usual = (
            catalogue("browser")["subjects"].get(field, "This")
            if self.voice == "browser"
            else option
        )
        return str(catalogue("errors")["subjects"].get(field, usual))


def _filled(part: str, values: Mapping[str, object]) -> bool:
    return all(values.get(name) not in (None, "", [], ()) for name in re.findall(r"\{(\w+)", part))
