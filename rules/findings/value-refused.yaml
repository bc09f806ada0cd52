kind: wrong-value
severity: warning
since: 1
effort: small
title: An invalid value raises where Spark answers
message: "Some values of {argument} raise. Spark {release} has no error for them with ANSI off."
next_step: Give what Spark gives for the value, usually NULL, and test it.
explanation: >-
  A test of the argument's value leads straight to an error. Spark's evaluation has no error that applies in this
  mode, and its result is nullable.
