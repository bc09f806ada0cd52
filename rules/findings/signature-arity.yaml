kind: signature
severity: warning
since: 1
effort: medium
title: A number of arguments that Spark takes is refused
message: "Spark {release} takes {counts}; the implementation does not."
next_step: "Accept {counts}, or state the limit in the function's documentation."
explanation: >-
  Spark has a signature with this number of arguments. Neither the engine's signature nor the code that checks its
  arguments lets that number through.
