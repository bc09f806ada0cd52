kind: nullability
severity: warning
since: 1
effort: small
title: The result is declared nullable where Spark's is not
message: "The result is {engine}; in Spark {release} it is {spark}."
next_step: "Declare the result {spark}, and test the field for nullable and non-nullable arguments."
explanation: >-
  A result's nullability is part of its schema. One that is wider than Spark's changes the schemas that a query
  writes or hands back to Spark, and keeps the optimiser from dropping tests for NULL.
