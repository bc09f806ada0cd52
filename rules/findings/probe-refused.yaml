kind: signature
severity: error
since: 1
effort: medium
title: Types or an arity that Spark takes are refused
message: "The engine refuses what Spark {release} takes without a cast: {parts}."
next_step: "Accept these calls in the signature, and evaluate them."
explanation: >-
  Spark answered calls with these types or this number of arguments, and the engine answered none.
