# Spark's documented examples, with whether Sail ran each. No result is compared. A tree may lack them.
gold:
  step: gold data
  paths: [crates/sail-spark-connect/tests/gold_data/function]
  suffix: .json
  marker: "\"input\": {\n        \"query\":"
# Sail's own support table. Its notes are stated limits, and its statuses are not taken on trust. A tree may lack it.
support:
  step: support table
  paths: [python/pysail/data/compatibility/functions]
  suffix: .json
  marker: '"module": "pyspark.sql.functions"'
full_support: supported

unread:
  signature: &code only Sail's function tables are read
  result_type: *code
  nullable: *code
  ansi: *code
  null_order: *code
  shapes: *code
  hazards: *code
  unit_tests: Sail's Rust unit tests and plain Python tests are not read
