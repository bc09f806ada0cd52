# What the checks of a function's body need to know of Spark.

# A word in the class of every error with which a function refuses a NULL, typed or not.
null_error: "NULL"
