kind: wrong-value
severity: warning
since: 1
effort: small
title: A LIKE pattern's escapes are not checked
message: "Arrow's `{operation}` kernel takes a backslash before any character of {argument}. Spark {release} raises unless %, _ or a backslash follows."
next_step: Check the escapes in the pattern before the kernel, and raise as Spark does.
explanation: >-
  Spark refuses a pattern in which the escape character comes last, or before an ordinary character.
