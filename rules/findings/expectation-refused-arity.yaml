kind: wrong-expectation
severity: error
since: 1
effort: small
title: A test expects an answer to a call that Spark refuses
message: "The test expects {expected} from {call}, but Spark {release} refuses {function} with {arity}."
next_step: Refuse that number of arguments, and make the test expect the error.
explanation: >-
  None of Spark's signatures for the function takes that many arguments, and none of its tests gets an answer with
  that many.
