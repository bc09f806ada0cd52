kind: wrong-value
severity: warning
since: 1
effort: small
title: A power follows C's rules, not Java's
message: "`{operation}` on {argument} gives 1 for a base of 1 or -1 with an infinite exponent, and for 1 with NaN. Java gives NaN."
next_step: "Return NaN for these cases before calling `{operation}`."
explanation: >-
  Rust's powf is C's pow. Java's Math.pow and StrictMath.pow differ from it in these special cases.
