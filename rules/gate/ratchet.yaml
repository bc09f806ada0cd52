# What the gate leaves out of its snapshot.

# Facts that may become unestablished freely. Unit tests close no gap and raise no finding. The order
# of NULL checks is unestablished for any function whose errors do not come from one argument's value,
# and code that cannot be read at all leaves "hazards" unestablished too.
free_facts: [unit_tests, null_order]

# Facts that are read of scalar functions alone, so that no other function's author could establish them.
scalar_facts: [hazards, shapes]

# Dimensions that a test covers by the words of the error that it expects, which may be reworded.
worded_dimensions: [overflow, rejected-type]
