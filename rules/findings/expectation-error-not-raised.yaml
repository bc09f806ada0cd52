kind: wrong-expectation
severity: warning
since: 1
effort: medium
title: A test expects an error that Spark's code does not raise
message: "The test expects an error from {call}, but Spark {release}'s code for {function} raises none{when}."
next_step: Run the query on Spark. If it answers so, change {function} and the test.
explanation: >-
  Spark accepts these arguments, and either raises its errors only with ANSI on while the test runs with it off, or
  evaluates the function in code that raises nothing and calls no helper. Java's arithmetic wraps around where
  checked arithmetic fails.
