kind: wrong-expectation
severity: error
since: 1
effort: medium
title: A test expects another type than Spark's
message: "The test expects {expected} from {call}, but Spark {release} always gives {type}."
next_step: Return {type} from {function}, and change the test to match.
explanation: >-
  The test states its result's type, by name or by a type letter, and Spark's function has a fixed result type that
  does not fit it.
