kind: shape
severity: warning
since: 1
effort: small
title: A combination of scalars and arrays has no arm
message: "Evaluation fails for {shape} arguments, which Spark {release} accepts."
next_step: Add the arm, or turn the arguments into arrays when no faster arm fits, and test the combination.
explanation: >-
  A constant reaches a function as a scalar and a column as an array. Every path through the body ends in an error for
  this combination, whatever the types, while other combinations succeed.
