kind: wrong-value
severity: note
since: 1
effort: medium
title: Dates beyond chrono's range have no answer
message: "`{operation}` has no answer for {argument} beyond the year 262142. Spark's dates go on to the year 5881580."
next_step: Compute on the number of days, or state the limit.
explanation: >-
  A date is any 32-bit number of days, and chrono holds a twentieth of that range. Such dates are rare, but are used
  as sentinels.
