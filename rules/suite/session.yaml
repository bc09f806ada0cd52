# What matters in a session of an engine that is tested in Spark's own SQL.
mode: spark.sql.ansi.enabled
# Other settings are the engine's own, and cannot change Spark's answer.
shared_prefix: spark.sql.
# Settings that change how a literal is read.
local_timestamps: {spark.sql.timestampType: TIMESTAMP_NTZ}
calendar_intervals: {spark.sql.legacy.interval.enabled: "true"}

# An expected error that names one of these is raised before any value is read.
analysis_errors: [DATATYPE_MISMATCH, WRONG_NUM_ARGS, UNRESOLVED_, data type mismatch]
syntax_errors: [PARSE_SYNTAX_ERROR]
