kind: wrong-value
severity: error
since: 1
effort: medium
title: A session setting is not honoured
message: "Under {subject} the engine {engine}, where Spark {release} {spark}."
next_step: "Read the session's {subject} as Spark does."
explanation: >-
  The call goes wrong under a setting, such as the session's time zone, and not without it. All such calls of a
  function are one finding for each setting.
