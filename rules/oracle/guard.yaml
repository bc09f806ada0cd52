# What a live Spark is never asked. Queries may come from an audited tree, which must not be able
# to run a program or touch a file through Spark. Words are matched outside strings and comments.

# How a query, and a statement that prepares one, may begin.
queries: [select, with, values]
setups:
  - create temporary view
  - create temp view
  - create or replace temporary view
  - create or replace temp view

# INSERT may follow WITH. IDENTIFIER could spell any of the other words.
forbidden: [insert, merge, update, delete, identifier]

# USING names a data source or a script, unless a list of join columns follows it.
needs_parenthesis: [using]

# These call any static method of the JVM, so their first argument must be one of these classes.
reflective: [reflect, try_reflect, java_method]
harmless_classes:
  - java.lang.Math
  - java.lang.StrictMath
  - java.lang.String
  - java.lang.Character
  - java.net.URLDecoder
  - java.net.URLEncoder
  - java.util.UUID
  - java.util.Objects

# The settings that would undo these guards, or load code, by a part of their key.
locked_settings: [runsqlonfiles, escapedstringliterals, doublequotedidentifiers, variable.substitute, scripting,
  class, catalog, extensions, hive, sources, streaming, warehouse, listener]

# Starts of the classes by which Spark refuses a call for its size. An engine that tries such a call may run out of memory.
oversized: [COLLECTION_SIZE_LIMIT_EXCEEDED, _LEGACY_ERROR_TEMP_2161, _LEGACY_ERROR_TEMP_2176]
