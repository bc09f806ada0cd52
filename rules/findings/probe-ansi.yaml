kind: ansi
severity: error
since: 1
effort: small
title: A call is right in only one ANSI mode
message: "With ANSI {mode} the engine {engine}{when}, where Spark {release} {spark}."
next_step: "Read the ANSI setting, and follow Spark in each mode."
explanation: >-
  Spark's answer depends on the mode, and the engine has the same call right in the other one.
