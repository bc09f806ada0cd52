kind: ansi
severity: warning
since: 1
effort: medium
title: The function ignores ANSI mode
message: "Spark {release}'s {function} depends on ANSI mode{errors}, but the implementation never reads the flag, so it is wrong in one of the modes."
next_step: "Read the ANSI flag where the function is evaluated, follow Spark in both modes, and test each."
explanation: >-
  The mode changes the logic of Spark's function, usually from a NULL or a wrapped value to an error. Nothing that
  the engine's function can reach reads the mode. Casts and calls in the arguments do not count.
