kind: wrong-expectation
severity: warning
since: 1
effort: medium
title: A test expects a refusal of a call that Spark accepts
message: "The test expects {call} to be refused, but Spark {release} accepts it{how}."
next_step: Accept the call as Spark does, and make the test expect Spark's answer.
explanation: >-
  The test expects an error in planning. One of Spark's signatures takes these arguments, as they are or after an
  implicit cast that cannot fail in this mode, and Spark's analysis makes no other check of the call.
