kind: null-handling
severity: error
since: 1
effort: small
title: A NULL is handled differently
message: "The engine {engine}{when}, where Spark {release} {spark}."
next_step: "Treat the NULL as Spark does, in scalars and in columns."
explanation: >-
  The calls that go wrong are those with a NULL argument, row or item.
