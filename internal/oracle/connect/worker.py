"""Passes queries to a Spark Connect server, and its answers back as package wire reads them."""

import base64
import contextlib
import json
import sys
import uuid
from collections.abc import Iterator
from typing import Any

try:
    import grpc
    import pyarrow as pa
    from arrow_values import UNKNOWN, describe, rows_of
    from google.rpc import error_details_pb2
    from grpc_status import rpc_status
    from pyspark.sql.connect import proto
    from pyspark.sql.connect.client import core
    from pyspark.sql.connect.proto.base_pb2_grpc import SparkConnectServiceStub
    from pyspark.sql.connect.types import proto_schema_to_pyspark_data_type
except ImportError as missing:
    sys.exit(f"{sys.executable} has no Spark Connect client (pip install pyspark-client): {missing}")

OUT_OF_REACH = (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.UNAUTHENTICATED, grpc.StatusCode.PERMISSION_DENIED)
# These say that the call was cut short or turned away, and nothing of its function.
NO_ANSWER = (grpc.StatusCode.RESOURCE_EXHAUSTED, grpc.StatusCode.CANCELLED)
# Arrow holds these as structs of their bytes.
ENCODED_TYPES = ("variant", "geometry", "geography")


class SessionLost(Exception):
    """The server has made a session anew, without its settings."""


class Client:
    """Uses the protocol's own calls, since a DataFrame makes several round trips for each query."""

    def __init__(self, url: str, seconds: float) -> None:
        build = getattr(core, "DefaultChannelBuilder", core.ChannelBuilder)
        headers = dict(build(url).metadata())
        size = headers.pop("grpc_max_message_size", None)  # PySpark would send it as a header.
        builder = build(url, [("grpc.max_receive_message_length", int(size))] if size else None)
        self.stub = SparkConnectServiceStub(builder.toChannel())
        self.options = {"metadata": list(headers.items()), "timeout": seconds}
        self.identity = {"user_context": {"user_id": builder.userId or "sparkaudit"}, "client_type": builder.userAgent}
        self.sessions: dict[str, dict[str, Any]] = {}
        self.session = self.identity | {"session_id": str(uuid.uuid4())}
        self.server_ids: dict[str, str] = {}

    def checked(self, response: Any) -> Any:
        server_id = getattr(response, "server_side_session_id", "")  # Spark 3 has none.
        if server_id and self.server_ids.setdefault(self.session["session_id"], server_id) != server_id:
            raise SessionLost
        return response

    def release(self) -> None:
        """Frees the sessions, which the server would otherwise keep for an hour."""
        for session_id in self.server_ids:
            with contextlib.suppress(grpc.RpcError):
                self.stub.ReleaseSession(proto.ReleaseSessionRequest(session_id=session_id, **self.identity), **self.options)

    def enter(self, settings: dict[str, str], setup: list[str]) -> None:
        key = json.dumps([settings, setup])
        self.session = self.sessions.get(key) or self.identity | {"session_id": str(uuid.uuid4())}
        if key not in self.sessions:
            self.configure(set={"pairs": [{"key": name, "value": value} for name, value in settings.items()]})
            for statement in setup:
                self.execute(statement)
            self.sessions[key] = self.session

    def configure(self, **operation: Any) -> Any:
        return self.checked(self.stub.Config(proto.ConfigRequest(operation=operation, **self.session), **self.options))

    def analyse(self, **question: Any) -> Any:
        return self.checked(self.stub.AnalyzePlan(proto.AnalyzePlanRequest(**question, **self.session), **self.options))

    def execute(self, sql: str) -> tuple[Any, list[Any]]:
        schema, batches = None, []
        for part in self.stub.ExecutePlan(proto.ExecutePlanRequest(plan=plan(sql), **self.session), **self.options):
            if self.checked(part).HasField("schema"):
                schema = part.schema
            if part.HasField("arrow_batch"):
                batches += list(pa.ipc.open_stream(part.arrow_batch.data))
        return schema, batches

    def schema(self, sql: str) -> Any:
        return self.analyse(schema={"plan": plan(sql)}).schema.schema


def plan(sql: str) -> dict[str, Any]:
    return {"root": {"sql": {"query": sql}}}


def columns_of(schema: Any) -> list[dict[str, Any]]:
    fields = proto_schema_to_pyspark_data_type(schema).fields
    return [{"type": field.dataType.simpleString(), "nullable": field.nullable} for field in fields]


def result(schema: Any, batches: list[Any]) -> dict[str, Any]:
    try:
        columns = columns_of(schema)
        rows = [row for batch in batches for row in rows_of(batch.columns)]
        for i, column in enumerate(columns if rows else []):
            column["members"] = describe(batches[0].schema[i].type).get("members")
            if any(name in column["type"] for name in ENCODED_TYPES):
                for row in rows:
                    row[i] = None if row[i] is None else UNKNOWN
        return {"columns": columns, "rows": rows}
    except Exception as error:  # noqa: BLE001 - no fault of the function's
        return {"error": {"kind": "not-exercised", "message": f"the client cannot read the result: {type(error).__name__}"}}


def failure(error: Any, phase: str) -> dict[str, Any]:
    if error.code() in OUT_OF_REACH:
        return {"lost": f"{error.code().name}: {error.details()}"}
    described = {"phase": phase, "class": error.code().name, "message": (error.details() or "")[:2000]}
    if error.code() == grpc.StatusCode.DEADLINE_EXCEEDED:
        described["kind"] = "hang"
    elif error.code() in NO_ANSWER:
        described["kind"] = "not-exercised"
    info = error_details_pb2.ErrorInfo()
    status = rpc_status.from_call(error)
    if status and any(detail.Unpack(info) for detail in status.details):
        described["class"] = info.metadata.get("errorClass") or info.reason.rsplit(".", 1)[-1]
        described["sqlstate"] = info.metadata.get("sqlState", "")
        if phase == "analysis" and info.reason.endswith("ParseException"):
            described["phase"] = "parse"
    if described["class"].startswith("INVALID_HANDLE"):
        return {"lost": described["message"]}
    return {"error": described}


def answer(client: Client, sql: str, explain: bool) -> dict[str, Any]:
    response = {}
    try:
        if explain:
            question = {"plan": plan(sql), "explain_mode": "EXPLAIN_MODE_SIMPLE"}
            response["plan"] = client.analyse(explain=question).explain.explain_string
        schema, batches = client.execute(sql)
        return response | result(schema or client.schema(sql), batches)
    except grpc.RpcError as error:
        try:
            client.schema(sql)
        except grpc.RpcError as again:
            return response | failure(again, "analysis")
        return response | failure(error, "execution")


def greeting(client: Client) -> dict[str, Any]:
    try:
        spark = client.analyse(spark_version={}).spark_version.version
    except grpc.RpcError as error:
        return {"lost": f"{error.code().name}: {error.details()}"}
    try:
        pairs = client.configure(get_option={"keys": ["spark.plugins", "spark.sql.extensions"]}).pairs
    except grpc.RpcError:
        pairs = []
    rows = answer(client, "SELECT version()", explain=False).get("rows")
    own = base64.b64decode(rows[0][0]["base64"]).decode() if rows else ""
    return {"spark": spark, "own": own, "plugins": " ".join(pair.value for pair in pairs)}


def responses(client: Client, request: dict[str, Any]) -> Iterator[dict[str, Any]]:
    refused = None
    for sql in request["queries"]:
        try:
            if not refused:
                client.enter(request["settings"], request.get("setup", []))
                yield answer(client, sql, request.get("explain", False))
        except grpc.RpcError as error:
            refused = failure(error, "setup")
        except SessionLost:
            refused = {"lost": "the server has restarted or dropped the session"}
        if refused:
            yield refused


def main() -> None:
    client = Client(**json.loads(sys.stdin.readline()))
    print(json.dumps(greeting(client)), flush=True)
    for line in sys.stdin.buffer:
        request = json.loads(line)
        if request.get("release"):
            client.release()
            print("{}", flush=True)
            continue
        for response in responses(client, request):
            print(json.dumps(response), flush=True)


if __name__ == "__main__":
    main()
