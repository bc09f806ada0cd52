kind: wrong-value
severity: warning
since: 1
effort: small
title: Bits are counted in a narrow integer
message: "`{operation}` counts the bits of {argument} at its own width. Java widens a byte or a short first, so a negative value has more."
next_step: Widen the value as Spark does before counting, and test negative values.
explanation: >-
  Java has no operations on bytes and shorts: it extends their sign to an int or a long.
