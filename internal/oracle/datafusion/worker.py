"""Puts queries to DataFusion, and answers in the JSON lines of docs/protocol.md."""

import base64
import functools
import json
import sys
from decimal import Decimal
from typing import Any

try:
    import datafusion
    import pyarrow as pa
except ImportError as missing:
    sys.exit(f"{sys.executable} cannot import the datafusion package: {missing}")

MAX_RESULT_BYTES = 1 << 20
UNKNOWN: dict[str, str] = {}
NANOSECONDS = {"s": 10**9, "ms": 10**6, "us": 10**3, "ns": 1}
# Arrow's names, without their parameters. A type that is not here keeps its own.
NAMES = {
    "null": "void", "bool": "boolean", "int8": "tinyint", "int16": "smallint", "int32": "int", "int64": "bigint",
    "large_string": "string", "string_view": "string",
    "large_binary": "binary", "binary_view": "binary", "fixed_size_binary": "binary",
    "date32": "date", "time32": "time(6)", "time64": "time(6)", "duration": "interval day to second",
    "month_interval": "interval year to month", "month_day_nano_interval": "interval",
}  # fmt: skip


@functools.cache
def session(settings: tuple[tuple[str, str], ...]) -> Any:
    config = datafusion.SessionConfig().with_target_partitions(1)
    context = datafusion.SessionContext(config)
    context.enable_spark_functions()
    for key, value in settings:
        quoted = value.replace("'", "''")
        context.sql(f"SET {key} = '{quoted}'")
    return context


def describe(arrow: Any) -> dict[str, Any]:
    """Spells an Arrow type as Spark does."""
    if pa.types.is_dictionary(arrow) or pa.types.is_run_end_encoded(arrow):
        return describe(arrow.value_type)
    if pa.types.is_decimal(arrow):
        return {"type": f"decimal({arrow.precision},{arrow.scale})"}
    if pa.types.is_timestamp(arrow):
        return {"type": "timestamp" if arrow.tz else "timestamp_ntz"}
    if pa.types.is_map(arrow):
        base, fields = "map", [("", arrow.key_type), ("", arrow.item_type)]
    elif pa.types.is_struct(arrow):
        base, fields = "struct", [(field.name + ":", field.type) for field in arrow]
    elif hasattr(arrow, "value_type"):
        base, fields = "array", [("", arrow.value_type)]
    else:
        name = str(arrow).split("[")[0]
        return {"type": NAMES.get(name, name)}
    members = [describe(member) for _, member in fields]
    inner = ",".join(label + member["type"] for (label, _), member in zip(fields, members, strict=True))
    return {"type": f"{base}<{inner}>", "members": members}


def calendar_interval(months: int, days: int, nanoseconds: int) -> str:
    """Words it as Spark does. Decimal's division keeps the sign in the remainder, as Java's does."""
    years, rest = divmod(Decimal(months), 12)
    hours, seconds = divmod(Decimal(nanoseconds).scaleb(-9), 3600)
    amounts = (years, rest, Decimal(days), hours, *divmod(seconds, 60))
    units = ("years", "months", "days", "hours", "minutes", "seconds")
    parts = [f"{amount.normalize():f} {unit}" for amount, unit in zip(amounts, units, strict=True) if amount]
    return " ".join(parts) or "0 seconds"


def cell(scalar: Any) -> Any:
    """Gives dates and times as counts, since Python's own types cannot hold all of Arrow's."""
    arrow = scalar.type
    if not scalar.is_valid:
        return None
    if pa.types.is_dictionary(arrow) or pa.types.is_run_end_encoded(arrow):
        return cell(scalar.value)
    if pa.types.is_map(arrow):
        return [cell(entry[side]) for entry in scalar.values for side in (0, 1)]
    if pa.types.is_struct(arrow):
        return [cell(scalar[i]) for i in range(arrow.num_fields)]
    if hasattr(arrow, "value_type"):
        return [cell(item) for item in scalar.values]
    if pa.types.is_time(arrow):
        return scalar.value * NANOSECONDS[arrow.unit]
    if hasattr(arrow, "unit"):
        return scalar.value * NANOSECONDS[arrow.unit] // 1000
    if pa.types.is_date(arrow):
        return scalar.value
    if hasattr(scalar, "as_buffer"):
        return {"base64": base64.b64encode(scalar.as_buffer()).decode()}
    value = scalar.as_py()
    if pa.types.is_interval(arrow):
        return calendar_interval(*value)
    if str(arrow) == "month_interval":
        return value.months
    return value if isinstance(value, int) else str(value)


def answer(request: dict[str, Any]) -> dict[str, Any]:
    response: dict[str, Any] = {}
    phase = "setup"
    try:
        context = session(tuple(request["settings"].items()))
        phase = "analysis"
        frame = context.sql(request["sql"])
        field = frame.schema()[0]
        response["columns"] = [describe(field.type) | {"nullable": field.nullable}]
        phase = "execution"
        batches = frame.collect()
    except BaseException as error:  # noqa: BLE001 - a panic is no Exception
        kind = "error" if isinstance(error, Exception) else "panic"
        return response | {"error": {"kind": kind, "phase": phase, "message": str(error)[:2000]}}
    try:
        columns = [batch.column(0) for batch in batches]
        if sum(column.get_total_buffer_size() for column in columns) > MAX_RESULT_BYTES:
            return response | {"rows": [[UNKNOWN] for column in columns for _ in range(len(column))]}
        if columns:
            # Planning may rewrite a call to one of another type, and the rows have that one.
            response["columns"][0] |= describe(columns[0].type)
        return response | {"rows": [[cell(scalar)] for column in columns for scalar in column]}
    except Exception as error:  # noqa: BLE001 - no fault of the function's
        return {"error": {"kind": "not-exercised", "message": f"pyarrow cannot read the result: {type(error).__name__}"}}


def greeting() -> dict[str, Any]:
    if not hasattr(datafusion.SessionContext, "enable_spark_functions"):
        return {"error": {"message": f"datafusion {datafusion.__version__} for Python has no Spark functions"}}
    banner = datafusion.SessionContext().sql("SELECT version()").collect()[0][0][0].as_py()
    version = banner.split(",")[0].split()[-1]
    return {"name": "datafusion", "version": version, "dialect": "datafusion", "batch": 256, "nullability": True}


def main() -> None:
    sys.stdin.readline()
    print(json.dumps(greeting()), flush=True)
    for line in sys.stdin.buffer:
        requests = json.loads(line)
        for request in requests if isinstance(requests, list) else [requests]:
            print(json.dumps(answer(request)), flush=True)


if __name__ == "__main__":
    main()
