kind: coverage
severity: warning
since: 1
effort: small
title: A test proves nothing
message: "The test proves nothing about {function}: {reason}."
next_step: Rewrite the test so that it reaches {function}, and require the error's own words.
explanation: >-
  The record passes whatever the function does, since the query fails before the function is called.
