kind: panic
severity: warning
since: 1
effort: small
title: An admitted type leads to a panic
message: "The signature admits {type} as {argument}, but evaluation panics on it for {shape} arguments."
next_step: "Add an arm for {type}, or have the signature cast it to a type that has one."
explanation: >-
  The call passes planning, and then reaches a downcast to another type, an unwrap of nothing or a panicking macro.
