kind: wrong-value
severity: warning
since: 1
effort: small
title: Unicode white space is trimmed
message: "`{operation}` strips every Unicode space from {argument}. Spark strips ASCII ones at most."
next_step: Trim exactly what Spark trims, which may be nothing.
explanation: >-
  Rust's trim follows Unicode's White_Space property. Java's trim and Spark's own stop at ASCII, so the engine takes
  text that Spark does not.
