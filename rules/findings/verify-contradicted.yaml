kind: wrong-expectation
severity: error
since: 1
effort: medium
title: Spark does not give what a test expects
message: "The test expects {expected}, but Spark {release} gives {answer}.{remark}"
next_step: Make {function} answer as Spark does, and change the test to match.
explanation: >-
  The record was put to Spark in its own mode and time zone. Where its SQL can be read in several ways, as when a number
  has no cast, Spark contradicts it under each. Numbers are compared at the precision that the test shows.
