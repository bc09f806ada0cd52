kind: panic
severity: warning
since: 1
effort: small
title: A negative value becomes a huge size
message: "A negative {argument} is cast to usize and used in `{operation}` without a test."
next_step: Test the sign first, and give what Spark gives for a negative value.
explanation: >-
  `as usize` turns a negative number into one near the largest size. Indexing or allocating with it panics.
