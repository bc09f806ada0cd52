kind: panic
severity: warning
since: 1
effort: small
title: A result that depends on a value is unwrapped
message: "The result of `{operation}` on {argument} is unwrapped, so some values panic."
next_step: Return an error or NULL, as Spark does for such a value.
explanation: >-
  The operation fails for some values, and no test has limited the argument by this point. A panic takes down the
  task, or the process.
