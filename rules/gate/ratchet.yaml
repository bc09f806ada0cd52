# What the gate leaves out of its snapshot.

# Facts that may become unestablished freely. Unit tests close no gap and raise no finding. The order
# of NULL checks is unestablished for any function whose errors do not come from one argument's value,
# and code that cannot be read at all leaves "hazards" unestablished too.
free_facts: [unit_tests, null_order]

# Facts that are read of scalar functions alone, so that no other function's author could establish them.
scalar_facts: [hazards, shapes]

# Dimensions that a test covers by the words of the error that it expects, which may be reworded.
worded_dimensions: [overflow, rejected-type]

# Operators by which a test checks another function's result, and which such a test does not test.
comparisons: ["=", "==", "<=>", "!=", "<>", "<", "<=", ">", ">="]

# How the IDs start of the rules that need a running engine, and of those that only the gate raises.
run_rules: probe-
own_rules: gate-
# Those that say that a function is not the engine's own, and those that no audit of a function applies.
status_rules: function-
foreign_rules: [verify-, symbol-]

# The facts that rules read, by how their IDs start. While one is unestablished, a rule's
# silence does not show that a known difference is gone.
rule_facts:
  ansi-: [ansi]
  coverage-: [tests]
  error-text: [errors]
  expectation-: [tests]
  function-: []
  not-in-baseline: []
  nullable-: [nullable]
  releases-: []
  result-type: [result_type]
  signature-: [signature]
  todo: []
  untested: [tests]
other_facts: [hazards, shapes]
