kind: wrong-value
severity: warning
since: 1
effort: small
title: A time before 1970 is rounded towards zero
message: "`{operation}` moves {argument} to a coarser unit by rounding towards zero. Spark rounds down, which differs before 1970."
next_step: Divide with div_euclid, and test a time just before 1970.
explanation: >-
  Rust's division and Arrow's casts between time units truncate. Spark uses Math.floorDiv.
