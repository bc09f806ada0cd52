kind: wrong-expectation
severity: warning
since: 1
effort: medium
title: A test expects another type where Spark keeps the arguments' own
message: "The test expects {expected} from {call}, but Spark {release} takes {type} as it is, and in all its tests the result has the arguments' type."
next_step: Run the query on Spark. If it gives {type}, change {function} and the test.
explanation: >-
  Spark's signature takes this type without a cast. Its tests do not show the result for it, but for each of several
  other types they show that the result has the type that the arguments share, and never another.
