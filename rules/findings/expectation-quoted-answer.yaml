kind: wrong-expectation
severity: warning
since: 1
effort: small
title: A test contradicts the answer of Spark's that it quotes
message: "The test expects {expected} from {call}, but the comment on line {line} says that Spark {quoted_release} gave {answer}."
next_step: Run the query on Spark. If it answers so, change {function} and the test.
explanation: >-
  A comment in the test file records what Spark answered to the same typed call with ANSI off, and the live record
  expects something else. The comment may be of an older release, so it counts only where the baseline's own tests do
  not make the call.
