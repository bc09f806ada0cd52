# How to read a Spark Connect server.

# What a server says when it lacks a function or a use of one.
not_implemented: (?i)not (yet )?implemented|unknown function|UNRESOLVED_ROUTINE|^UnsupportedOperationException|^UNIMPLEMENTED
panic: (?i)\bpanic

# The parameters of a URL that hold no secret. Any other is the token, or a header.
public_parameters: [use_ssl, user_id, user_agent, grpc_max_message_size]

# Plugins that take over parts of Spark's plans, by a part of their class's name in spark.plugins or spark.sql.extensions.
# "native" matches their operators in a plan.
plugins:
  - {name: comet, class: Comet, native: 'Comet(Project|HashAggregate)'}
  - {name: gluten, class: Gluten, native: '(Project|HashAggregate)\w*Transformer'}
# An operator of Spark's own that evaluates expressions.
fallback: '(^|[\s)])(Project \[|(Object|Sort|Hash)+Aggregate\()'
plugin_settings:
  spark.sql.adaptive.enabled: "false"
  spark.sql.parquet.outputTimestampType: TIMESTAMP_MICROS
  spark.sql.parquet.datetimeRebaseModeInWrite: CORRECTED
