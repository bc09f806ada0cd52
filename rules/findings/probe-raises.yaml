kind: wrong-value
severity: error
since: 1
effort: small
title: The engine raises where Spark answers
message: "The engine {engine}{when}, where Spark {release} {spark}."
next_step: "Give Spark's answer for this input in place of the error."
explanation: >-
  The engine takes these types but raises an error for these values, and Spark gives a result.
