# How DataFusion's sqllogictest runner runs the tests of its Spark functions.
tests:
  step: engine tests
  paths: [datafusion/sqllogictest/test_files/spark]
  suffix: .slt
  marker: datafusion-spark function library

# The labels that skipif and onlyif can match.
labels: [DataFusion, Datafusion]

mode_setting: datafusion.execution.enable_ansi_mode
zone_setting: datafusion.execution.time_zone
# Settings that Spark has too, by Spark's keys.
settings:
  datafusion.execution.time_zone: spark.sql.session.timeZone
  datafusion.spark.map_key_dedup_policy: spark.sql.mapKeyDedupPolicy
  timezone: spark.sql.session.timeZone
time_zone: UTC
time_zone_spellings: ["+00:00", "+00", Z]

# The Spark types that each letter of a query's header admits. A letter that is not here admits any.
letters:
  B: [boolean]
  D: [date, time]
  I: [tinyint, smallint, int, bigint]
  P: [timestamp, timestamp_ntz]
  R: [float, double, decimal]
  T: [string]

# Parts of the messages of errors that are raised before any value is read.
planning_errors: [Error during planning, Failed to coerce, does not support zero arguments, No function matches, but received]
# An error from the optimizer is about a value, whatever else it says.
optimizer_error: Optimizer rule
# Parts of the messages of errors that show that the call was never looked at.
syntax_errors: [ParserError, SQL error, TokenizerError]

# Comments that quote a query and Spark's answer to it.
quoted_query: "Original Query:"
quoted_answer: ^PySpark (\S+) Result:\s*(.*)$

# How every error's message starts. A pattern that this alone matches accepts any error.
error_prefix: "DataFusion error: "

# Parts of the messages of errors that one of the engine's own casts may have raised, before the function ran.
cast_errors: [spark_cast, Cast error, Cannot cast, "Can't cast", Parser error, Error parsing]
# In a test, these names need backticks to be plain calls.
keywords: [ceil, floor, trim, position, overlay, extract, substring, substr, like, ilike, rlike, regexp, exists, struct, array, map, left, right, date, time, timestamp]
# The directory of a new test file, for those of Spark's groups that it is not named after.
directories: {agg: aggregate}
