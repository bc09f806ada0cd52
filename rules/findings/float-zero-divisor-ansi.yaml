kind: ansi
severity: warning
since: 1
effort: small
title: A float divisor of zero does not raise with ANSI on
message: "Arrow's `{operation}` kernel gives NaN or an infinity when {argument} is a float zero. Spark {release} raises with ANSI on."
next_step: Test for zero divisors before the kernel, for floats too.
explanation: >-
  Arrow's kernels raise for an integer zero divisor and follow IEEE 754 for floats. Spark treats both alike.
