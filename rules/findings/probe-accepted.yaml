kind: signature
severity: error
since: 1
effort: small
title: Types or an arity that Spark refuses are taken
message: "The engine answers what Spark {release} refuses in analysis: {parts}."
next_step: "Narrow the signature to what Spark takes."
explanation: >-
  Spark refused every call with these types or this number of arguments before it read a value, and the engine gave a
  result.
