kind: nullability
severity: warning
since: 1
effort: small
title: The result's nullability is declared differently
message: "The result is {engine_nullable}, where Spark {release}'s is {spark_nullable}."
next_step: "Derive the result's nullability from the arguments as Spark does."
explanation: >-
  Both sides agree on the arguments' nullability and on the value, and declare the result differently. It is a warning
  because only plans and schemas show it.
