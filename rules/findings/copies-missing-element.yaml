kind: panic
severity: warning
since: 1
effort: small
title: The first element is copied without a test that there is one
message: "`{operation}` copies element 0 of the values of {argument}, which a batch of NULL or empty lists does not have."
next_step: Give a NULL row no elements, and test a NULL list on its own.
explanation: >-
  MutableArrayData panics on a range beyond its source. A list array's values are empty when none of its rows has an
  element.
