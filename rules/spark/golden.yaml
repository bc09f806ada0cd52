# How SQLQueryTestSuite runs the golden files.
results:
  step: golden results
  paths: [sql/core/src/test/resources/sql-tests/results]
  suffix: .sql.out
  marker: "-- !query output"
  except: [analyzer-results]
inputs:
  step: golden inputs
  paths: [sql/core/src/test/resources/sql-tests/inputs]
  suffix: .sql
  marker: "--IMPORT "
# The suite that runs the documentation examples. After the marker it lists the classes that it passes over.
example_checks:
  step: checks of the examples
  paths: [sql/core/src/test/scala/org/apache/spark/sql/expressions/ExpressionInfoSuite.scala]
  suffix: Suite.scala
  marker: check outputs of expression examples

mode_setting: spark.sql.ansi.enabled
time_zone: America/Los_Angeles

# The first group whose prefix starts a file's path applies. A group without
# "ansi" runs in the release's default mode.
groups:
  - {prefix: udf/postgreSQL, ansi: true, settings: {spark.sql.legacy.interval.enabled: "true"}}
  - {prefix: postgreSQL, ansi: true, settings: {spark.sql.legacy.interval.enabled: "true"}}
  # A release that has one of these directories runs its ungrouped files in the other mode.
  - {prefix: ansi, ansi: true, others_opposite: true}
  - {prefix: nonansi, ansi: false, others_opposite: true}
  - {prefix: timestampNTZ, settings: {spark.sql.timestampType: TIMESTAMP_NTZ}}

# The user-defined functions that the suite registers.
suite_functions: [booleq, boolne, udaf, udf, vol]

# Settings that change how a query or its output is read, each with the value that does so.
local_timestamps: {spark.sql.timestampType: TIMESTAMP_NTZ}
calendar_intervals: {spark.sql.legacy.interval.enabled: "true"}
raw_strings: {spark.sql.parser.escapedStringLiterals: "true"}
quoted_identifiers: {spark.sql.ansi.doubleQuotedIdentifiers: "true"}
binary_style_setting: spark.sql.binaryOutputStyle

# What the suite writes over the parts of an output that look like generated IDs or paths.
masks: ["#x", "[not included in comparison]"]

# Parts of the names of exceptions that are raised before any value is read.
syntax_exception: ParseException
analysis_exceptions: [AnalysisException, .analysis.]
