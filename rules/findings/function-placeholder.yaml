kind: coverage
severity: note
since: 1
effort: large
title: The function is only a placeholder in the tests
message: "The engine has no {function}; its tests of it are all commented out."
next_step: "Implement {function}, then enable the tests and check their results against Spark."
explanation: >-
  The engine's test files reserve a place for the function, and nothing runs. Nothing else can be audited, so the
  function is not clean.
