kind: wrong-value
severity: warning
since: 1
effort: medium
title: A date goes through nanoseconds
message: "The date in {argument} is cast to a timestamp in nanoseconds, which holds only the years 1677 to 2262."
next_step: Cast to microseconds, or compute on the date itself.
explanation: >-
  Dates such as 0001-01-01 and 9999-12-31 are common as sentinels, and Spark computes with them.
