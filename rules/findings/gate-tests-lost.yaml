kind: coverage
severity: error
since: 1
effort: small
title: Tests were lost
message: "The distinct tests of {function} fell from {before} to {now}."
next_step: Restore the tests that were deleted, skipped or commented out.
explanation: >-
  Only the gate raises this. A test is one call on one row of typed values, in one shape and under the same
  settings, so moving, merging or respelling records and dropping a duplicate leave the count as it is.
