kind: hazard
severity: error
since: 1
effort: small
title: A fact became unestablished
message: "For {function}, this is not established: {facts}."
next_step: Write the code in a form that is read.
explanation: >-
  Only the gate raises this. Findings that lean on an unestablished fact are withheld, so code that can no
  longer be read would otherwise look fixed.
