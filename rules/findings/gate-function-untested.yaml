kind: coverage
severity: error
since: 1
effort: small
title: A new function has no tests
message: "{function} is new, and no end-to-end test calls it."
next_step: Add end-to-end tests with Spark's answers; 'sparkaudit audit' lists what they should cover.
explanation: >-
  Only the gate raises this. A function that is newly written for Spark needs a test that runs through SQL.
  Unit tests and commented-out records do not count.
