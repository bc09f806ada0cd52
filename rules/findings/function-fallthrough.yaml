kind: hazard
severity: note
since: 1
effort: medium
title: The name reaches a function that was not written for Spark
message: "{function} falls through to {symbol} in {package}, {extent}."
next_step: "Fix any difference with a Spark function that shadows {function}, never with an edit to {package}."
explanation: >-
  The engine has no function of this name for Spark, so a call reaches its general one. That has other users, who
  rely on what it does today.
