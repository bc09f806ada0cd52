kind: wrong-value
severity: warning
since: 1
effort: small
title: Overflow raises where Spark wraps
message: "`{operation}` on {argument} raises on overflow with ANSI off. Spark {release} has no error there, and wraps around."
next_step: Use the wrapping form unless ANSI is on and Spark raises.
explanation: >-
  Arrow's arithmetic kernels and Rust's checked methods report overflow. Java's operators wrap, and Spark's evaluation
  has no error that applies with ANSI off.
