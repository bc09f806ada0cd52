kind: coverage
severity: error
since: 1
effort: small
title: Tests were weakened
message: "The tests of {function} are weaker: {measures}."
next_step: Make the tests require what they did before.
explanation: >-
  Only the gate raises this. There are as many tests as before, but fewer check a result or an error's
  message, run with ANSI on or pass a column, or they hold fewer edge values such as NULL, NaN or a bound.
