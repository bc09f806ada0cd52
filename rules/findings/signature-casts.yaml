kind: signature
severity: warning
since: 1
effort: small
title: Spark's implicit casts are missing
message: "The implementation refuses what Spark {release} casts implicitly: {casts}."
next_step: "Coerce these types in the signature, as Spark does."
explanation: >-
  Spark casts an argument to its parameter's type where its rules allow, in either mode. The engine's signature
  refuses these types, after the engine's own implicit coercions. All of a function's missing casts are one finding.
