- id: sparkaudit-gate
  name: sparkaudit gate
  description: Refuse a commit that makes the engine's parity with Apache Spark worse.
  entry: sparkaudit gate --offline
  language: golang
  pass_filenames: false
  # A commit that only deletes tests matches no file pattern.
  always_run: true
