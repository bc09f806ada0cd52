kind: coverage
severity: error
since: 1
effort: small
title: A function no longer runs in the engine
message: "The running engine answered calls of {function} before, and now answers none."
next_step: Make the engine evaluate the function again; 'sparkaudit probe' tells why it did not.
explanation: >-
  Only the gate raises this, with --engine. The engine now says that it lacks the function, or
  hands every call to something else. What was proven of it is then neither confirmed nor fixed.
