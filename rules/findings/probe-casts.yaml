kind: signature
severity: warning
since: 1
effort: small
title: Spark's implicit casts are missing
message: "The engine refuses what Spark {release} casts implicitly: {parts}."
next_step: "Coerce these types in the signature, as Spark does."
explanation: >-
  Spark answered these calls after it cast an argument, and the engine refused them. All of a function's missing casts
  are one finding.
