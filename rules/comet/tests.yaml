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
