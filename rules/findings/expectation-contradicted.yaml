kind: wrong-expectation
severity: error
since: 1
effort: medium
title: A test contradicts one of Spark's own
message: "The test expects {expected} from {call}, but Spark {release}'s {source} gives {answer}.{remark}"
next_step: Make {function} answer as Spark does, and change the test to match.
explanation: >-
  A golden result, a documentation example, a unit test or a recorded run of Spark's makes the same typed call and has
  another outcome. Two calls are compared only if they agree on the mode, the time zone and every other setting that could
  matter to them. Values are compared at the precision that the engine's tests show.
