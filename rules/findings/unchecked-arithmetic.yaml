kind: panic
severity: warning
since: 1
effort: small
title: Integer arithmetic can overflow
message: "Unchecked `{operation}` on {argument} overflows at the bounds of its type, which panics in a build with overflow checks."
next_step: Use the wrapping form where Spark wraps and the checked form where it raises, and test the bounds.
explanation: >-
  Java's integers wrap around. Rust's operators panic in a debug build or with overflow-checks on, and wrap otherwise.
  No test has limited the operands by this point.
