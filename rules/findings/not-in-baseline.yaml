kind: version
severity: note
since: 1
effort: small
title: The baseline release lacks the function
message: Spark {release} has no function {function}, so the engine's was not compared with anything.
next_step: Pass --baseline-version with a release that has it.
explanation: >-
  Another release that was read registers the name, but only the baseline sets expectations.
