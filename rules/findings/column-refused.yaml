kind: shape
severity: warning
since: 1
effort: medium
title: An argument must be a constant
message: "Evaluation fails if {argument} is a column. Spark {release} does not require a constant there."
next_step: "Evaluate {argument} row by row when it is not a constant, and test it as a column."
explanation: >-
  Every path through the body, or through the rewrite that replaces the call, ends in an error unless this argument is
  a scalar. Spark's analysis does not ask for the argument to be foldable.
