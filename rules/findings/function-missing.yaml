kind: coverage
severity: note
since: 1
effort: large
title: The engine lacks the function
message: "The engine has no {function}."
next_step: "Implement {function}, starting from Spark's tests."
explanation: >-
  Spark registers the name, and the engine has no function of that name or alias. Nothing else can be audited, so the
  function is not clean.
