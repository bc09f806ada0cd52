kind: nullability
severity: warning
since: 1
effort: small
title: The result is declared non-nullable where Spark's is nullable
message: "The result is {engine}; in Spark {release} it is {spark}."
next_step: "Declare the result {spark}, and test the field for nullable and non-nullable arguments."
explanation: >-
  A NULL in a column that is declared non-nullable fails the query or is lost, since the optimiser drops tests for
  it. Where the function cannot in fact give NULL, the schema still differs from Spark's.
