kind: null-handling
severity: error
since: 1
effort: small
title: An untyped NULL is refused
message: "The engine refuses an untyped NULL, where Spark {release} {spark}."
next_step: "Coerce an untyped NULL to the parameter's type."
explanation: >-
  A bare NULL has a type of its own, which Spark casts to whatever the function needs.
