"""Runs calls on a PySpark look-alike's DataFrames, and answers as package wire reads it."""

import base64
import importlib
import json
import math
import os
import struct
import sys
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from typing import Any

UNKNOWN: dict[str, str] = {}
EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
LONGEST = 1 << 16
CLASSES: dict[str, Any] = {
    "boolean": bool, "tinyint": int, "smallint": int, "int": int, "bigint": int, "float": float, "double": float,
    "decimal": (Decimal, float), "string": str, "binary": (bytes, bytearray), "date": date, "timestamp": datetime,
    "timestamp_ntz": datetime, "array": list, "map": dict,
}  # fmt: skip
SPELLINGS = {"long": "bigint", "integer": "int", "short": "smallint", "byte": "tinyint"}


def describe(declared: Any) -> dict[str, Any]:
    if hasattr(declared, "elementType"):
        members = [describe(declared.elementType)]
        return {"type": f"array<{members[0]['type']}>", "members": members}
    if hasattr(declared, "keyType"):
        members = [describe(declared.keyType), describe(declared.valueType)]
        return {"type": f"map<{members[0]['type']},{members[1]['type']}>", "members": members}
    name = declared.simpleString()
    return {"type": SPELLINGS.get(name, name)}


def cell(value: Any, declared: dict[str, Any]) -> Any:
    """Leaves a value unknown if it is not of its declared type."""
    base = declared["type"].split("<")[0].split("(")[0]
    if value is None:
        return None
    if not isinstance(value, CLASSES.get(base, ())) or hasattr(value, "__len__") and len(value) > LONGEST:
        return UNKNOWN
    if base == "array":
        return [cell(item, declared["members"][0]) for item in value]
    if base == "map":
        return [cell(part, member) for pair in value.items() for part, member in zip(pair, declared["members"], strict=True)]
    if base == "binary":
        return {"base64": base64.b64encode(value).decode()}
    if base == "date":
        return str(value.toordinal() - EPOCH.toordinal())
    if isinstance(value, datetime):
        return str((value.replace(tzinfo=value.tzinfo or timezone.utc) - EPOCH) // timedelta(microseconds=1))
    return str(value).lower() if base == "boolean" else str(value)


def same(given: Any, read: Any) -> bool:
    if isinstance(given, (list, tuple)) and isinstance(read, (list, tuple)):
        return len(given) == len(read) and all(map(same, given, read))
    if isinstance(given, float) and isinstance(read, float) and math.isfinite(given) and abs(given) < 3.5e38:
        return repr(read) in (repr(given), repr(struct.unpack("f", struct.pack("f", given))[0]))
    return bool(given == read or repr(given) == repr(read))


def failure(kind: str, message: str, phase: str = "analysis", name: str = "") -> dict[str, Any]:
    return {"error": {"kind": kind, "message": message[:2000], "phase": phase, "class": name}}


def answer(names: dict[str, Any], request: dict[str, Any]) -> dict[str, Any]:
    member = request.get("member")
    if member and not hasattr(names["F"], member):
        return failure("not-implemented", f"the package has no function {member}")
    try:
        for key, value in request["settings"].items():
            names["spark"].conf.set(key, value)
        rows = eval(request["rows"], names)
        frame = names["spark"].createDataFrame(rows, eval(request["schema"], names))
        intact = same(rows, [[row[i] for i in range(len(rows[0]))] for row in frame.collect()])
    except BaseException:  # noqa: BLE001 - a panic is no Exception
        intact = False
    if not intact:
        return failure("not-exercised", "the engine cannot hold an argument")
    phase = "analysis"
    try:
        result = eval("frame." + request["step"], names | {"frame": frame})
        phase = "execution"
        values = [row[0] for row in result.collect()]
        declared = describe(result.schema.fields[0].dataType)
        return {"columns": [declared], "rows": [[cell(value, declared)] for value in values]}
    except NotImplementedError as error:
        return failure("not-implemented", str(error))
    except (OverflowError, ValueError) as error:
        if "out of range" in str(error):
            return failure("not-exercised", "Python cannot hold the result")
        return failure("error", str(error), phase, type(error).__name__)
    except BaseException as error:  # noqa: BLE001 - a panic is no Exception
        return failure("error" if isinstance(error, Exception) else "panic", str(error), phase, type(error).__name__)


def main() -> None:
    # The package may print.
    out = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    hello = json.loads(sys.stdin.readline())
    module = hello["module"]
    builder = importlib.import_module(module + ".sql").SparkSession.builder
    for key, value in (hello["settings"] or {}).items():
        builder = builder.config(key, value)
    names = {
        "spark": builder.getOrCreate(), "date": date, "datetime": datetime, "Decimal": Decimal,
        "F": importlib.import_module(module + ".sql.functions"), "T": importlib.import_module(module + ".sql.types"),
    }  # fmt: skip
    version = getattr(importlib.import_module(module.split(".")[0]), "__version__", "of unknown version")
    print(json.dumps({"version": version}), file=out, flush=True)
    for line in sys.stdin.buffer:
        print(json.dumps(answer(names, json.loads(line))), file=out, flush=True)


if __name__ == "__main__":
    main()
