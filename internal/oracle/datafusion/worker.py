"""Puts queries to DataFusion, and answers in the JSON lines of docs/protocol.md."""

import functools
import json
import sys
from typing import Any

try:
    import datafusion
    from arrow_values import describe, rows_of
except ImportError as missing:
    sys.exit(f"{sys.executable} cannot import the datafusion package: {missing}")


@functools.cache
def session(settings: tuple[tuple[str, str], ...]) -> Any:
    config = datafusion.SessionConfig().with_target_partitions(1)
    context = datafusion.SessionContext(config)
    context.enable_spark_functions()
    for key, value in settings:
        quoted = value.replace("'", "''")
        context.sql(f"SET {key} = '{quoted}'")
    return context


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
        if columns:
            # Planning may rewrite a call to one of another type, and the rows have that one.
            response["columns"][0] |= describe(columns[0].type)
        return response | {"rows": [row for column in columns for row in rows_of([column])]}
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
