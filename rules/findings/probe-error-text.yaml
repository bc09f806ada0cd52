kind: error-text
severity: warning
since: 1
effort: small
title: An error is worded differently
message: "The engine does not word these errors as Spark {release} does: {parts}."
next_step: "Where the function raises the same error as Spark, use Spark's message."
explanation: >-
  Both sides raised an error while the call ran, and the function's own message is not Spark's. Errors that a library
  words are not compared. It is a warning because the two may be about different conditions.
