# Comet's SQL-file tests, and how its runner runs them.
tests:
  step: engine tests
  paths: [spark/src/test/resources/sql-tests]
  suffix: .sql
  marker: "\nquery\n"

# The runner turns ANSI off, and Spark's test base class sets the zone.
defaults:
  spark.sql.ansi.enabled: "false"
  spark.sql.session.timeZone: America/Los_Angeles

# The directory of a new test file, for those of Spark's groups that it is not named after.
directories: {agg: aggregate, collection: array, conversion: cast, lambda: array, predicate: conditional}
