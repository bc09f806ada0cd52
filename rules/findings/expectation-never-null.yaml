kind: wrong-expectation
severity: warning
since: 1
effort: medium
title: A test expects a NULL that Spark cannot give
message: "The test expects NULL from {call}, but Spark {release} declares that result not nullable."
next_step: Run the query on Spark. If it answers so, change {function} and the test.
explanation: >-
  Spark declares that the result is never NULL, or that it is NULL only if an argument can be, and here none is. Its
  optimizer relies on that declaration.
