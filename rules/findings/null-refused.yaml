kind: null-handling
severity: warning
since: 1
effort: small
title: A NULL constant raises
message: "Evaluation fails if {argument} is a NULL constant. Spark {release} has no error for it."
next_step: Return NULL for a NULL scalar, and test it.
explanation: >-
  A NULL constant arrives as a scalar that holds None. The arms match only Some, and the rest ends in an error.
