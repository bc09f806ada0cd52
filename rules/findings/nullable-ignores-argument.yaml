kind: nullability
severity: warning
since: 1
effort: small
title: A nullable argument does not make the result nullable
message: "The result stays non-nullable when only argument {position} is nullable, but in Spark {release} a NULL there gives NULL."
next_step: "Make the result nullable when any argument is."
explanation: >-
  Spark's function is null-intolerant: a NULL in any argument gives NULL. The engine derives the result's nullability
  from other arguments alone.
