# What the evaluator of Python packages assumes of code outside them.

# A star import of these, or a class that extends these, adds no name that PySpark has.
inert_modules: [typing, typing_extensions, __future__, collections.abc]
inert_bases:
  - object
  - type
  - tuple
  - list
  - dict
  - str
  - Exception
  - abc.ABC
  - abc.ABCMeta
  - typing.Generic
  - typing.Protocol
  - typing_extensions.Generic
  - typing_extensions.Protocol

constants:
  sys.maxsize: "9223372036854775807"
  typing.TYPE_CHECKING: "False"
  typing_extensions.TYPE_CHECKING: "False"

# These keep the signature of what they decorate. typing_extensions counts as typing.
transparent_decorators:
  - contextlib.contextmanager
  - functools.cache
  - functools.lru_cache
  - functools.singledispatch
  - functools.total_ordering
  - typing.deprecated
  - typing.final
  - typing.no_type_check
  - typing.override
  - typing.runtime_checkable
  - warnings.deprecated

# A function that makes only these calls still does nothing.
notices: [warn, warnings.warn, logging.warning, logger.warning, logger.debug, log.warning]
