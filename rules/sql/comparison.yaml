# When two tests can be said to make the same call.

# Starts of the keys of settings that choose a plan, and never change an answer.
neutral_settings:
  - datafusion.execution.batch_size
  - datafusion.execution.target_partitions
  - datafusion.explain.
  - datafusion.optimizer.
  - spark.sql.adaptive.
  - spark.sql.analyzer.
  - spark.sql.autoBroadcastJoinThreshold
  - spark.sql.cbo.
  - spark.sql.codegen.
  - spark.sql.join.
  - spark.sql.maxMetadataStringLength
  - spark.sql.optimizer.
# Settings that matter only where a function reads them or a value is a timestamp or an interval.
temporal_settings: [spark.sql.legacy.interval.enabled, spark.sql.timestampType]
# What a setting is where no test sets it.
defaults:
  spark.sql.mapKeyDedupPolicy: EXCEPTION
  spark.sql.timestampType: TIMESTAMP_LTZ

# The types that a string is cast to implicitly, and that are cast to a string, in either mode.
castable_with_strings: [tinyint, smallint, int, bigint, float, double, decimal, date, timestamp]

# The error for an argument of the wrong type, which no value could avoid.
wrong_type_error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE
not_constant_error: DATATYPE_MISMATCH.NON_FOLDABLE_INPUT
# Starts of the classes of analysis errors that a function's signatures already account for.
signature_errors: [WRONG_NUM_ARGS, DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE]
duplicate_keys: {error: DUPLICATED_MAP_KEY, setting: spark.sql.mapKeyDedupPolicy}
