"""Answers queries on a local Spark. Usage: ask_spark.py QUESTIONS.json ANSWERS.json"""

import json
import sys
from pathlib import Path
from typing import Any

from pyspark.sql import SparkSession


def failure(error: Exception) -> dict[str, Any]:
    """Names an error as Spark's golden files do: by its class, or else by its exception."""
    java = getattr(error, "_origin", None) or getattr(error, "java_exception", None)
    if java is None:
        raise error
    name = ""
    while java is not None and not name:
        last = java
        if any(m.getName() == "getErrorClass" for m in java.getClass().getMethods()):
            name = java.getErrorClass() or ""
        java = java.getCause()
    return {"error": name or last.getClass().getSimpleName(), "message": last.getMessage()}


def answer(spark: Any, question: dict[str, Any]) -> dict[str, Any]:
    """Runs one query, and leaves its values to the JVM to show, since Python's dates are too narrow."""
    try:
        frame = spark._jsparkSession.sql(question["sql"])
        hive = spark._jvm.org.apache.spark.sql.execution.HiveResult
        rows = hive.hiveResultString(frame.queryExecution().executedPlan())
        text = rows.mkString("\x1e")
        types = [field.dataType().catalogString() for field in frame.schema().fields()]
        return {"types": types, "rows": text.split("\x1e") if text or rows.nonEmpty() else []}
    except Exception as error:  # noqa: BLE001 - failure() raises what did not come from Spark
        return failure(error)


def main() -> None:
    spark = (
        SparkSession.builder.master("local[1]")
        .config("spark.ui.enabled", "false")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
        .config("spark.sql.shuffle.partitions", "1")
        .config("spark.sql.session.timeZone", "UTC")
        .config("spark.sql.datetime.java8API.enabled", "true")
        .config("spark.sql.timeType.enabled", "true")
        .getOrCreate()
    )
    spark.sparkContext.setLogLevel("OFF")
    answers = []
    for question in json.loads(Path(sys.argv[1]).read_text(encoding="utf-8")):
        settings = {"spark.sql.ansi.enabled": str(question["ansi"]).lower(), **(question["settings"] or {})}
        for key, value in settings.items():
            spark.conf.set(key, value)
        answers.append(answer(spark, question))
        for key in settings:
            spark.conf.unset(key)
        spark.conf.set("spark.sql.session.timeZone", "UTC")
    Path(sys.argv[2]).write_text(json.dumps(answers), encoding="utf-8")
    spark.stop()


if __name__ == "__main__":
    main()
