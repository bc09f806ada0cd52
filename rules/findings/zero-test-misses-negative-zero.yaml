kind: wrong-value
severity: warning
since: 1
effort: small
title: A test for zero misses -0.0
message: "Arrow's `{operation}` kernel tells -0.0 from 0.0, so the test of {argument} for zero misses it. Spark {release}'s test does not."
next_step: Compare with the == operator, or test for both zeros.
explanation: >-
  Arrow's comparison kernels use the total order of floats, in which -0.0 is below 0.0. In Java the two are equal.
