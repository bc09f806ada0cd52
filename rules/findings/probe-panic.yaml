kind: panic
severity: error
since: 1
effort: small
title: A call panics, crashes or hangs
message: "The engine {engine}{when}, where Spark {release} {spark}."
next_step: "Return Spark's answer, or an ordinary error, for this input."
explanation: >-
  The engine panicked, lost its process, passed the time limit or passed the memory limit on this call, and did so
  again when the call ran alone. That is a bug whatever Spark answers.
