"""Print what `inspect` sees in an imported PySpark or look-alike, as JSON.

The argument is the import name of the package that stands for pyspark.sql.
"""

import importlib
import inspect
import json
import sys
from pathlib import Path
from typing import Any

MODULES = ["functions", "functions.partitioning", "types"]
CLASS_MODULES = ["session", "dataframe", "column", "group", "window", "readwriter", "catalog", "merge"]


def default(value: object) -> str:
    if value is inspect.Parameter.empty:
        return ""
    return repr(value) if isinstance(value, (str, int, float, type(None))) else "<object>"


def describe(value: Any, has_receiver: bool = False) -> dict[str, Any]:
    entry: dict[str, Any] = {"module": str(getattr(value, "__module__", "")), "class": inspect.isclass(value), "parameters": None}
    if not (inspect.isroutine(value) or inspect.isclass(value)) or not callable(value):
        return entry
    try:
        parameters = list(inspect.signature(value).parameters.values())
    except ValueError:
        return entry
    if has_receiver and parameters and parameters[0].kind != inspect.Parameter.VAR_POSITIONAL:
        del parameters[0]
    entry["function"] = inspect.isfunction(value)
    entry["parameters"] = [{"name": p.name, "kind": p.kind.name.lower(), "default": default(p.default)} for p in parameters]
    return entry


def describe_class(name: str, cls: type, seen: dict[str, Any]) -> None:
    seen[name] = describe(cls.__init__, True) if inspect.isfunction(cls.__init__) else describe(None)  # type: ignore[misc]
    for ancestor in reversed(cls.__mro__[:-1]):
        for member, value in vars(ancestor).items():
            is_static = isinstance(value, staticmethod)
            unwrapped = value.__func__ if isinstance(value, (staticmethod, classmethod)) else value
            seen[f"{name}.{member}"] = describe(unwrapped, not is_static)


def load(name: str) -> dict[str, Any]:
    try:
        return vars(importlib.import_module(name))
    except ModuleNotFoundError:
        return {}


def main(facade: str) -> None:
    seen: dict[str, Any] = {}
    for module in MODULES:
        for name, value in load(f"{facade}.{module}").items():
            if inspect.isclass(value):
                describe_class(f"{module}.{name}", value, seen)
            else:
                seen[f"{module}.{name}"] = describe(value)
    for module in [facade.rpartition(".")[0], facade, *(f"{facade}.{name}" for name in CLASS_MODULES)]:
        for name, value in load(module).items():
            if inspect.isclass(value) and (name, module) != ("Column", f"{facade}.catalog"):  # a namesake
                describe_class(name, value, seen)
    for name, value in load(f"{facade}.streaming").items():
        if inspect.isclass(value):
            describe_class(f"streaming.{name}", value, seen)
    if builder := getattr(load(facade).get("SparkSession"), "Builder", None):
        accessor = seen["SparkSession.builder"]
        describe_class("SparkSession.builder", builder, seen)
        seen["SparkSession.builder"] = accessor
    directory = Path(load(facade.split(".")[0])["__file__"]).parent
    json.dump({"dir": str(directory), "seen": seen}, sys.stdout)


main(sys.argv[1])
