kind: wrong-expectation
severity: warning
since: 1
effort: medium
title: A test expects another type than Spark gives for such arguments
message: "The test expects {expected} from {call}, but Spark {release}'s tests give {type} for arguments of these types."
next_step: Run the query on Spark. If it answers so, change {function} and the test.
explanation: >-
  The result type follows the arguments. Each of Spark's tests with arguments of exactly these types has one result
  type, and the type that the engine's test states does not fit it.
