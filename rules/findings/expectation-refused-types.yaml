kind: wrong-expectation
severity: warning
since: 1
effort: small
title: A test expects an answer for types that Spark refuses
message: "The test expects {expected} from {call}, but Spark {release}'s {source} refuses arguments of these types."
next_step: Refuse these types and make the test expect the error, or document them as an extension.
explanation: >-
  One of Spark's tests calls the function with arguments of exactly these types, in this mode, and Spark refuses it
  for the type of an argument.
