kind: result-type
severity: error
since: 1
effort: small
title: The result has another type
message: "The result is {engine_type}{when}, where Spark {release} gives {spark_type}."
next_step: "Return Spark's type."
explanation: >-
  The values agree and their types do not. What Arrow cannot spell is not compared: collations, the fields of an
  interval, and the precision of a time.
