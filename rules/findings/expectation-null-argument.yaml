kind: wrong-expectation
severity: error
since: 1
effort: small
title: A test expects more than NULL for a NULL argument
message: "The test expects {expected} from {call}, but Spark {release} gives NULL whenever an argument is NULL."
next_step: Return NULL for a NULL argument before the others are looked at, and change the test to match.
explanation: >-
  Spark declares the function null-intolerant: it gives NULL for any NULL argument, before it validates the others,
  in either mode.
