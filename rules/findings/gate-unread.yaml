kind: hazard
severity: error
since: 1
effort: small
title: More of the tree is not understood
message: "The records or constructs of {function} that were not understood rose from {before} to {now}. Here, {reason}."
next_step: Write the record or construct in a form that is read.
explanation: >-
  Only the gate raises this. A test or a registration that cannot be read may hide a wrong expectation or a
  lost function, so the gate allows no more of them than there were.
