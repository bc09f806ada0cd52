kind: result-type
severity: warning
since: 1
effort: small
title: The result has another type than Spark's
message: "The result is {engine}{when}; in Spark {release} it is {spark}."
next_step: "Return {spark}, and assert the type in a test."
explanation: >-
  The engine declares another result type than Spark's. Spark's is the one that its function always has, or else
  the one that its tests state for arguments of these types. Only base types are compared, and a timestamp with a
  zone is not told from one without.
