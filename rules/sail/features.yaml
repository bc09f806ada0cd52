# Sail's Gherkin tests of functions, and how its runner runs them.
tests:
  step: engine tests
  paths: [python/pysail/tests/spark/function/features]
  suffix: .feature
  marker: When query

defaults:
  spark.sql.ansi.enabled: "true"
  spark.sql.session.timeZone: UTC

tags:
  # The scenario holds Spark's answer, and Sail is expected to fail it.
  known_bug: "@sail-bug"
  # The scenario is not run on Spark, so it need not hold Spark's answer.
  own_behaviour: "@sail-only"
  # The oldest release follows.
  release: "@spark-"

# The runner's steps, by a pattern of their text. The first that fits wins.
steps:
  - {action: config, pattern: '^config (.+?) = (.*)$'}
  - {action: template, pattern: '^(?:query|statement) template'}
  - {action: statement, pattern: '^statement$'}
  - {action: query, pattern: '^query$'}
  - {action: rows, pattern: '^query result( ordered)?$'}
  - {action: schema, pattern: '^query schema$'}
  - {action: error, pattern: '^query error (.*)$'}
  - {action: run, pattern: '^query result '}
  - {action: function, pattern: '^scalar Python UDF (\w+) '}
  - {action: none, pattern: '^(?:variable |final statement|statement with error |sleep |query plan )'}
