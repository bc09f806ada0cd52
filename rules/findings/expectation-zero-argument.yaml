kind: wrong-expectation
severity: warning
since: 1
effort: medium
title: A test treats a zero otherwise than all of Spark's do
message: "The test expects {expected} from {call}, but each of Spark {release}'s {count} tests with a zero as argument {position} gives {answer} in this mode."
next_step: Run the query on Spark. If it answers so, change {function} and the test.
explanation: >-
  Spark's source tests a value for zero, and each of its own tests with a zero in that position gives NULL, or each
  gives an error, whatever the types and the other arguments. None makes this very call.
