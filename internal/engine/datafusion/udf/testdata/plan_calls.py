"""Plans calls on a running DataFusion. Reads a JSON list of calls, and writes its names and an answer for each."""

import json
import sys
from typing import Any

import datafusion
import pyarrow as pa

TYPES = {
    "tinyint": pa.int8(),
    "smallint": pa.int16(),
    "int": pa.int32(),
    "bigint": pa.int64(),
    "float": pa.float32(),
    "double": pa.float64(),
    "decimal": pa.decimal128(10, 2),
    "string": pa.string(),
    "boolean": pa.bool_(),
    "binary": pa.binary(),
    "date": pa.date32(),
    "timestamp": pa.timestamp("us", "UTC"),
    "timestamp_ntz": pa.timestamp("us"),
    "time": pa.time64("ns"),
    "interval": pa.month_day_nano_interval(),
    "array": pa.list_(pa.int32()),
    "map": pa.map_(pa.int32(), pa.int32()),
    "struct": pa.struct([("a", pa.int32())]),
}


def context(spark: bool) -> Any:
    """A session whose tables `maybe` and `never` have a column of each type, nullable in the first."""
    session = datafusion.SessionContext()
    if spark:
        session.enable_spark_functions()
    for table in ("maybe", "never"):
        schema = pa.schema([pa.field(f"c_{name}", kind, table == "maybe") for name, kind in TYPES.items()])
        session.register_record_batches(table, [[pa.RecordBatch.from_pylist([], schema)]])
    return session


def plan(session: Any, call: dict[str, Any]) -> dict[str, Any]:
    arguments = ", ".join("NULL" if name == "void" else f"c_{name}" for name in call["arguments"] or [])
    expression = f'"{call["name"]}"({arguments}){" OVER ()" if call["window"] else ""}'
    try:
        frames = [session.sql(f"SELECT {expression} FROM {table}") for table in ("never", "maybe")]
        frames[0].optimized_logical_plan()
    except BaseException as error:  # noqa: BLE001 - a panic is not an Exception
        return {"error": str(error)}
    fields = [frame.schema().field(0) for frame in frames]
    return {"type": str(fields[0].type), "nullable": [field.nullable for field in fields]}


def main() -> None:
    sessions = {spark: context(spark) for spark in (False, True)}
    names = {
        "spark" if spark else "core": sorted({*session.udfs(), *session.udafs(), *session.udwfs()})
        for spark, session in sessions.items()
    }
    answers = [plan(sessions[call["spark"]], call) for call in json.load(sys.stdin)]
    json.dump({"names": names, "answers": answers}, sys.stdout)


if __name__ == "__main__":
    main()
