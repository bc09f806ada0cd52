kind: hazard
severity: warning
since: 1
effort: large
title: The function is a stub
message: "{function} cannot be called: {reason}."
next_step: "Finish and register {function}, or remove it."
explanation: >-
  The engine's source defines the function, but it is never registered, or all that it does is say that it is not
  implemented.
