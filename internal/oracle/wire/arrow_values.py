"""Describes Arrow's types and values as package wire reads them."""

import base64
from decimal import Decimal
from typing import Any

import pyarrow as pa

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


def rows_of(columns: list[Any]) -> list[list[Any]]:
    """Leaves the values of a very large result unknown."""
    if sum(column.get_total_buffer_size() for column in columns) > MAX_RESULT_BYTES:
        return [[UNKNOWN for _ in columns] for _ in range(len(columns[0]))]
    return [[cell(scalar) for scalar in row] for row in zip(*columns, strict=True)]
