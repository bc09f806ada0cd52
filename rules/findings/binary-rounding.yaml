kind: wrong-value
severity: warning
since: 1
effort: medium
title: A float is rounded after scaling in binary
message: "The product of {argument} is rounded in binary floating point. Spark {release} rounds the shortest decimal form."
next_step: Round through a decimal, as BigDecimal does.
explanation: >-
  1.005 times 100 is just under 100.5 in binary, so it rounds down. Spark rounds the decimal 1.005, which rounds up.
  The product can also overflow.
