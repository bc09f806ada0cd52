kind: wrong-value
severity: error
since: 1
effort: small
title: The engine answers where Spark raises
message: "The engine {engine}{when}, where Spark {release} {spark}."
next_step: "Check the input as Spark does, and raise its error."
explanation: >-
  Spark takes these types but raises an error for these values, and the engine gives a result.
