kind: wrong-value
severity: error
since: 1
effort: medium
title: A call silently gives another value
message: "The engine {engine}{when}, where Spark {release} {spark}."
next_step: "Make the function give Spark's value, and add the query as a test."
explanation: >-
  Both sides answered the call, with different values. The last digits of transcendental functions and sums, and any
  order that Spark does not define, are not compared.
