kind: result-type
severity: warning
since: 1
effort: small
title: The result is not of the declared type
message: "For ({types}) the function declares {declared} and builds {actual}."
next_step: Build the declared type, or declare the one that is built.
explanation: >-
  The planner trusts the declared type. A result of another type fails the query when the batch is put together, or
  when a later operator downcasts it. The query shows the finding once its arguments have these encodings.
