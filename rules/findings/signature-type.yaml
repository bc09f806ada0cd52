kind: signature
severity: warning
since: 1
effort: medium
title: A type that Spark takes is refused
message: "Spark {release} takes {types} as argument {position}; the implementation refuses {them}."
next_step: "Admit and handle {types} as argument {position}, or state the limit in the function's documentation."
explanation: >-
  Spark's function is declared for this type, with no cast. The engine's signature refuses it, after the engine's own
  implicit coercions.
