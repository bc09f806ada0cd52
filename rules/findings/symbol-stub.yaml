kind: coverage
severity: error
since: 1
effort: small
title: A name of PySpark's is only a stub
message: "{function} is a stub: {reason}."
next_step: Restore what it did.
explanation: >-
  The gate raises this when a name that worked now only raises or does nothing.
  An accepted difference may name it for any stub.
