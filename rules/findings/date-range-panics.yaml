kind: panic
severity: warning
since: 1
effort: small
title: A date beyond chrono's range panics
message: "`{operation}` panics when {argument} takes it beyond chrono's last year, 262142. Spark's dates go on to the year 5881580."
next_step: Compute on the number of days, or use the form that returns an Option.
explanation: >-
  A date is any 32-bit number of days. chrono holds a twentieth of that range, and its plain constructors and
  operators panic outside it.
