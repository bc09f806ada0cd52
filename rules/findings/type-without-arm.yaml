kind: signature
severity: warning
since: 1
effort: small
title: An admitted type has no arm
message: "The signature admits {type} as {argument}, but evaluation has no arm for it."
next_step: "Add an arm for {type}, or have the signature cast it to a type that has one."
explanation: >-
  The call passes planning, and then every path through the body ends in an error. Spark accepts the type. Where Arrow
  has several encodings of one Spark type, the engine's readers choose among them, so each needs an arm; the query
  shows the finding once its argument has that encoding.
