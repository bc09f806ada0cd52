kind: signature
severity: error
since: 1
effort: small
title: An Arrow encoding fails
message: "The engine fails on {parts}, though it answers the same values in their usual encoding."
next_step: "Handle these encodings, or coerce them in the signature, and return the declared type."
explanation: >-
  Arrow has several layouts for one of Spark's types, and a file or an earlier operator chooses among them. All the
  encodings that a function fails on are one finding.
