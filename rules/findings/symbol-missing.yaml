kind: coverage
severity: error
since: 1
effort: small
title: A Python package lacks a name of PySpark's
message: "The package does not have {function}."
next_step: Define or export the name again.
explanation: >-
  The gate raises this when a package had the name, and no longer does.
  An accepted difference may name it for any name that the package lacks.
