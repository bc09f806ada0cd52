kind: coverage
severity: note
since: 1
effort: small
title: No end-to-end test calls the function
message: No end-to-end Spark test calls {function}.
next_step: Add tests with Spark's answers, starting from the rows of the gap matrix that Spark itself tests.
explanation: >-
  Nothing shows that the function gives Spark's answers through SQL. Unit tests do not count, since they
  skip the planner's coercions, and nor do the tests of a core function, which do not expect Spark's answers.
