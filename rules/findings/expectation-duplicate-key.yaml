kind: wrong-expectation
severity: error
since: 1
effort: medium
title: A test expects a map from duplicate keys
message: "The test expects a map from {call}, whose keys repeat, but Spark {release} raises {error} unless {setting} is changed."
next_step: Raise an error for a duplicate key by default, and make the test expect it.
explanation: >-
  Spark's function builds its map through the code that refuses duplicate keys, and the test does not set the policy
  that lets the last one win.
