kind: null-handling
severity: warning
since: 1
effort: small
title: An untyped NULL has no arm
message: "An untyped NULL as {argument} reaches evaluation with the type Null, which fails. Spark {release} accepts it."
next_step: Add an arm for Null, or have the signature cast it.
explanation: >-
  A bare NULL has a type of its own. Some signatures pass it on without a cast, and then the body needs an arm for it.
  Spark casts it to the parameter's type.
