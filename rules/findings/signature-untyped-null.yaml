kind: signature
severity: warning
since: 1
effort: small
title: An untyped NULL is refused
message: "A bare NULL as {positions} is refused; Spark {release} accepts it."
next_step: "Admit the NULL type as {positions}, and test it."
explanation: >-
  Spark gives an untyped NULL the type of its parameter. The engine's signature, or the code that derives its result
  type, refuses it.
