"""Form fields to typed values and back."""

from functools import cache
from typing import TypeVar, get_origin

import msgspec
from werkzeug.datastructures import MultiDict

from scorekeeper.night.commands import ChangeSettings, Command
from scorekeeper.rules import BadInput

S = TypeVar("S", bound=msgspec.Struct)
Fields = list[tuple[str, str]]
_COMMANDS = {command.__name__: command for command in Command.__subclasses__()}


def read_command(form: MultiDict[str, str]) -> Command:
    if (command := _COMMANDS.get(form.get("do", ""))) is None:
        raise BadInput("That form is not one that this app knows. Reload the page.")
    return read_fields(_with_settings_gathered(form) if command is ChangeSettings else form, command)


def _with_settings_gathered(form: MultiDict[str, str]) -> MultiDict[str, str]:
    """Each group of radio buttons, and each box for a table's own value, needs a name of its own in the form."""
    gathered = MultiDict(form)
    for field, prefix in (("changes", "set."), ("own", "own_")):
        for name, value in form.items():
            if name.startswith(prefix):
                gathered.add(field, f"{name.removeprefix(prefix)}={value}")
    return gathered


def read_fields(form: MultiDict[str, str], kind: type[S]) -> S:
    """An empty field counts as not given."""
    values = {
        name: given if is_list else given[-1].strip()
        for name, is_list in _shape(kind)
        if (given := [value for value in form.getlist(name) if value.strip()])
    }
    try:
        return msgspec.convert(values, kind, strict=False)
    except msgspec.ValidationError as error:
        wanted, _, field = str(error).partition(" - at `$.")
        if wanted.startswith("Expected `int") and "`, got" in wanted:
            raise BadInput(f"The {field.rstrip('`')} must be a whole number.") from error
        raise BadInput(f"Something in that form is missing or out of range: {error}.") from error


def write_fields(value: msgspec.Struct) -> Fields:
    """The fields that read back as this value, less those that are empty or false."""
    fields = []
    for name, held in msgspec.structs.asdict(value).items():
        fields += [
            (name, "1" if item is True else str(item)) for item in (held if isinstance(held, tuple) else [held]) if item
        ]
    return fields


def command_fields(command: Command) -> Fields:
    return [("do", type(command).__name__), *write_fields(command)]


@cache
def _shape(kind: type[msgspec.Struct]) -> list[tuple[str, bool]]:
    return [(field.name, get_origin(field.type) is tuple) for field in msgspec.structs.fields(kind)]
