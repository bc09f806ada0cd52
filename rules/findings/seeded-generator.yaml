kind: wrong-value
severity: warning
since: 1
effort: medium
title: A seed feeds a generator that is not Spark's
message: "`{operation}` seeds one of the rand crate's generators with {argument}, so a seed gives other results than in Spark."
next_step: Use Spark's generator, or state that seeded results differ.
explanation: >-
  With a seed, Spark's result is reproducible and users rely on it. The rand crate's standard generators are other
  algorithms, and may change between its versions.
