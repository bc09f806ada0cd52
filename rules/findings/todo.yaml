kind: hazard
severity: note
since: 1
effort: medium
title: The source has a TODO
message: "The source says: {text}"
next_step: Do what the comment asks, or test today's behaviour and state the limit in the function's documentation.
explanation: >-
  A TODO or FIXME in any file of the function is the authors' own word that it is unfinished.
  It often marks a known difference from Spark that no test records.
