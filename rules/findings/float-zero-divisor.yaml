kind: wrong-value
severity: warning
since: 1
effort: small
title: A float divisor of zero is not tested
message: "Arrow's `{operation}` kernel gives NaN or an infinity when {argument} is a float zero. Spark {release} tests for zero, and gives NULL with ANSI off."
next_step: Replace zero divisors with NULL before the kernel, for floats too.
explanation: >-
  Arrow's kernels raise for an integer zero divisor and follow IEEE 754 for floats. Spark treats both alike.
