kind: ansi
severity: warning
since: 1
effort: small
title: The function reads ANSI mode, and Spark's does not
message: "The implementation reads the ANSI flag, but Spark {release}'s {function} does the same in both modes."
next_step: "Remove the branch on the mode, unless it stands for a cast that Spark makes in an argument."
explanation: >-
  The logic of Spark's function does not depend on the mode, so an engine whose logic does is wrong in one of them.
