kind: error-text
severity: note
since: 1
effort: small
title: An error is not worded as Spark's
message: "No message that the implementation builds has the words of Spark {release}'s {classes}."
next_step: "Where the function raises the same error as Spark, use Spark's message."
explanation: >-
  Spark's tests show an error for these types, and the engine's builds errors of its own about values, none
  with Spark's wording. Placeholders and white space are ignored. It is a note because the two may be about different
  conditions.
