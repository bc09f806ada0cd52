kind: result-type
severity: warning
since: 1
effort: small
title: The result has another type than Spark's
message: "The result is {engine}{when}; in Spark {release} it is {spark}."
next_step: "Return {spark}, and assert the type in a test."
explanation: >-
  Spark's function has one result type whatever its arguments are, and the engine declares another. Only base types
  are compared, and a timestamp with a zone is not told from one without.
