kind: signature
severity: warning
since: 1
effort: small
title: A number of arguments that Spark refuses is accepted
message: "The implementation takes {counts}; Spark {release} does not."
next_step: "Refuse {counts} when the query is planned."
explanation: >-
  Spark fails in analysis on a call with this number of arguments. The engine's signature admits it, so a query that
  Spark would refuse runs, or fails later.
