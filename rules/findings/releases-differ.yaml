kind: version
severity: note
since: 1
effort: small
title: Spark's releases differ
message: Spark changed {function} {steps}.
next_step: Follow Spark {release}, and say in a comment beside the tests where older releases differ.
explanation: >-
  The function's types, errors or logic are not the same in every release that was read, so no one
  implementation matches them all. Only the baseline release sets expectations.
