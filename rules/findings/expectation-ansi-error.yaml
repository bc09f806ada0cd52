kind: wrong-expectation
severity: error
since: 1
effort: medium
title: A test expects an ANSI error with ANSI off
message: "The test expects an error from {call} with ANSI off, but Spark {release} raises {error} only with ANSI on."
next_step: Raise the error only when ANSI is on, and test both modes.
explanation: >-
  Spark's own test of the same call fails with ANSI on, and its source raises that error only under a test of the
  mode. With ANSI off the call has an answer, usually NULL or a value that wraps around.
