# How to run DataFusion, and how to read its errors.

always:
  datafusion.sql_parser.dialect: spark
# Spark's settings that it has an equal for. A case with any other is not exercised.
settings:
  spark.sql.ansi.enabled: datafusion.execution.enable_ansi_mode
  spark.sql.mapKeyDedupPolicy: datafusion.spark.map_key_dedup_policy
  spark.sql.session.timeZone: datafusion.execution.time_zone

# The prefixes by which DataFusionError shows its variants.
classes: [
  Arrow error, Error during planning, Execution error, External error, Internal error, Resources exhausted,
  SQL error, Schema error, This feature is not implemented]
# A planning error may surface only when the query runs, since types are coerced then.
planning: [Error during planning, Schema error]
# Before a query runs, these say that the planner lacks an operator or a form.
unsupported_syntax: [SQL error, This feature is not implemented]
unknown_function: "^Invalid function '(.*)'"
# A panic in a task of the runtime arrives as an ordinary error.
panic: "task \\d+ panicked"
