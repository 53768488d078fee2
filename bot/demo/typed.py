"""Reads a command that is typed whole, such as `/attack target:Goblin 1`, as Discord's app does."""

import re
from collections.abc import Mapping
from typing import Any

from discord import AppCommandOptionType, app_commands

from bot.engine.refusal import Refusal, listed, quoted

Command = app_commands.Command[Any, ..., Any]


def read_command(
    line: str, tree: app_commands.CommandTree[Any], people: Mapping[str, object]
) -> tuple[str, dict[str, object]]:
    """The command's full name, and its options. `people` are the members, by name."""
    command, rest = _command_in(" ".join(line.removeprefix("/").split()), tree)
    parameters = {parameter.display_name: parameter for parameter in command.parameters}
    stray, *parts = re.split(rf" ({'|'.join(parameters) or '(?!)'}):", rest)
    typed = dict(zip(parts[::2], map(str.strip, parts[1::2]), strict=True))
    if stray and command.parameters and command.parameters[0].required and ":" not in stray:
        # The app starts in the first option, so `/roll 2d6` needs no `dice:`.
        typed = {command.parameters[0].display_name: stray.strip()} | typed
    elif stray:
        known = f"Its options are {listed(parameters)}." if parameters else "It has none."
        raise Refusal(f"{quoted(stray)} is not an option of /{command.qualified_name}. {known}")
    if missing := [
        name for name, each in parameters.items() if each.required and name not in typed
    ]:
        raise Refusal(f"/{command.qualified_name} needs {listed(missing)}.")
    values = {name: _value(parameters[name], text, people) for name, text in typed.items()}
    return command.qualified_name, values


def _command_in(text: str, tree: app_commands.CommandTree[Any]) -> tuple[Command, str]:
    """The command that the text starts with, and the rest of the text."""
    for command in tree.walk_commands():
        name = command.qualified_name
        if isinstance(command, app_commands.Command) and f"{text.lower()} ".startswith(f"{name} "):
            return command, text[len(name) :]
    raise Refusal(f"There is no command like {quoted('/' + text)}. Type / for the list.")


def _value(parameter: app_commands.Parameter, text: str, people: Mapping[str, object]) -> object:
    name = parameter.display_name
    choices: Mapping[str, object] = {choice.name: choice.value for choice in parameter.choices}
    match parameter.type:
        case AppCommandOptionType.boolean:
            choices = {"True": True, "False": False}
        case AppCommandOptionType.user:
            choices, text = people, text.removeprefix("@")
        case AppCommandOptionType.attachment:
            raise Refusal(f"{name} is a file. Pick the command from the list to attach one.")
        case AppCommandOptionType.integer if not choices:
            if not re.fullmatch(r"[-+]?[0-9]{1,15}", text):
                raise Refusal(f"{name} is a whole number, and {quoted(text)} is not.")
            return int(text)
    if not choices:
        return text
    for label, value in choices.items():
        if label.lower() == text.lower():
            return value
    raise Refusal(f"{name} is {listed(choices, 'or')}, and not {quoted(text)}.")
