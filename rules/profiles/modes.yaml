# Which findings belong to one mode, and so do not count under a profile of the other.
# Any other holds in both, whichever mode its query happens to run in.

# These say what is wrong with ANSI on.
ansi_rules: [ansi-ignored, ansi-needless, float-zero-divisor-ansi]

# These hold in their query's mode alone, if the mode matters to the function.
query_kinds: [ansi, error-text, wrong-expectation]
query_rules: [float-zero-divisor, null-refused, overflow-raises, value-refused]
