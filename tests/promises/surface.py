"""Prints what a program can use of the dipxl on the path: names, signatures, fields, commands and flags."""

import inspect
import json
import sys

import dipxl
from dipxl import cli, functions
from dipxl.cli.parser import make_parser


def parameters(function):
    found = inspect.signature(function).parameters.values()
    return [[each.name, each.kind.name, None if each.default is each.empty else repr(each.default)] for each in found]


def argument(action):
    return {
        "flags": action.option_strings,
        "takes": action.nargs,
        "choices": list(action.choices or ()),
        "is_required": action.required,
    }


public = {name: getattr(module, name) for module in (dipxl, functions) for name in module.__all__}
public["cli.main"] = cli.main
classes = {name: each for name, each in public.items() if inspect.isclass(each)}
parser = make_parser()
(commands,) = (action.choices for action in parser._actions if action.dest == "command")
surface = {
    "names": list(public),
    "functions": {name: parameters(each) for name, each in public.items() if inspect.isfunction(each)},
    "records": {name: each._fields for name, each in classes.items() if issubclass(each, tuple)},
    "members": {name: [member for member in dir(each) if member[0] != "_"] for name, each in classes.items()},
    "bases": {name: [base.__name__ for base in each.__mro__] for name, each in classes.items()},
    "commands": {name: list(map(argument, each._actions)) for name, each in commands.items()},
}
json.dump(surface, sys.stdout)
