kind: panic
severity: warning
since: 1
effort: small
title: Integer division by an untested argument
message: "`{operation}` divides by {argument}, which has not been tested for zero."
next_step: Test for zero first, and give what Spark gives in each mode.
explanation: >-
  Rust's integer division panics on a zero divisor in every build.
