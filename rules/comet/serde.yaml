# Where Comet says which of Spark's expressions it converts, and how it says so.
table:
  step: expression serde maps
  paths: [spark/src/main/scala/org/apache/comet/serde/QueryPlanSerde.scala]
  suffix: .scala
  marker: object QueryPlanSerde
  except: [test]
# Maps, handlers and shims may be in any file below this directory that holds one of the markers.
sources: spark/src/main
markers: [ExpressionSerde, SupportLevel, ExprShim, ExprToProto, CometCodegenDispatch, CometScalarFunction]
# A value of a type that names this is a map of handlers.
handler_type: ExpressionSerde

# Methods that convert the classes that they match on. So does every method of a shim.
converters: [exprToProtoInternal, aggExprToProto]
shim: ExprShim
window_converter: windowExprToProto
# The handler of this operator names the generators that it takes.
generator_operator: GenerateExec
# A handler with this parent runs Spark's own generated code.
dispatcher: CometCodegenDispatch

# How a handler states its limits: in a support level, or in a method that lists reasons.
level_method: getSupportLevel
refusal: Unsupported
levels: {Incompatible: Incompatible, Unsupported: Unsupported, Compatible: Note}
reason_methods: {getIncompatibleReasons: Incompatible, getUnsupportedReasons: Unsupported, getCompatibleNotes: Note}
# Calls that only wrap their arguments.
wrappers: [Some, Option, Seq, List]
