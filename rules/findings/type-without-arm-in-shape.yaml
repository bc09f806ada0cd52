kind: shape
severity: warning
since: 1
effort: small
title: A type has an arm for some shapes only
message: "Evaluation fails for {shape} arguments when {argument} is {type}, though another shape takes it."
next_step: "Give every combination of scalars and arrays the same types, and test {type} in each."
explanation: >-
  The scalar and the array paths list their types separately, and the lists differ. The query shows the finding once
  its argument has that encoding.
