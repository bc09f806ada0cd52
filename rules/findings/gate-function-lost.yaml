kind: coverage
severity: error
since: 1
effort: small
title: A function was lost
message: "The status of {function} fell from {before} to {now}."
next_step: Register the function again.
explanation: >-
  Only the gate raises this. The engine had the function, and now lacks it, has a stub for it, or
  lets the name fall through to code that was not written for Spark.
