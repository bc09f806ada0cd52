kind: coverage
severity: error
since: 1
effort: small
title: A gap was reopened
message: "No test of {function} is seen to cover this any more: {gaps}."
next_step: Keep a test for each row of the gap matrix that had one.
explanation: >-
  Only the gate raises this. An end-to-end test covered a row of the gap matrix, and now none does, or the
  test is written in a way that no longer shows its values.
