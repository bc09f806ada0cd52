kind: signature
severity: error
since: 1
effort: small
title: A Python signature differs from PySpark's
message: "{function} differs from PySpark's: {reason}."
next_step: Give it PySpark's parameters, in their order and with their defaults.
explanation: >-
  The gate raises this when a signature was exact and is not, refuses a call that it took, or has more
  differences than before. An accepted difference may name it for any signature that differs.
