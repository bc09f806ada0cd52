kind: shape
severity: error
since: 1
effort: small
title: A value fails only in a column
message: "The engine {engine}{when}, where Spark {release} {spark}."
next_step: "Make the code for arrays do what the code for scalars does."
explanation: >-
  The engine answers these values as scalars, and other values as columns, but fails on these as a column.
