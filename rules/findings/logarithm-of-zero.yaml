kind: wrong-value
severity: warning
since: 1
effort: small
title: A logarithm is taken of an untested value
message: "`{operation}` gives an infinity for zero and NaN for a negative {argument}. Spark {release} gives NULL."
next_step: Return NULL for a value that is not positive.
explanation: >-
  Rust follows IEEE 754. Spark's logarithms test their argument first, and are nullable for that reason.
