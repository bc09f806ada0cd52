# What the evaluator of Spark's Scala knows without reading it.

# Every Spark SQL class is in this package or below it.
package: org.apache.spark.sql

# Methods that use reflection or global state, or that are too intricate to follow, and what each does.
intrinsics:
  FunctionRegistryBase.build: build_by_constructor
  FunctionRegistryBase.expressionInfo: describe_class
  ExpressionInfo.this: describe_inline
  NamedParametersSupport.defaultRearrange: fill_defaults
  Literal.apply: literal
  Literal.create: literal
  Literal.fromObject: literal
  SQLConf.get: settings
  SqlApiConf.get: settings
  SQLConf.getConf: read_setting
  DataTypeUtils.sameType: same_type
  DataType.equalsStructurally: same_type
  DataType.equalsIgnoreNullability: same_type
  DataType.equalsIgnoreCaseAndNullability: same_type
  TypeCoercion.haveSameType: same_type
  TypeCoercionBase.haveSameType: same_type
  TypeCoercionHelper.haveSameType: same_type
  CurrentOrigin.withOrigin: run_body
  ExprUtils.evalTypeExpr: any_type
  ExprUtils.evalSchemaExpr: any_type
  # Arguments are narrowed to the declared types before any check is run.
  ExpectsInputTypes.checkInputDataTypes: pass
  TypeCoercion.findTightestCommonType: common_type
  TypeCoercion.findWiderTypeForTwo: common_type
  TypeCoercionBase.findWiderTypeWithoutStringPromotionForTwo: common_type
  TypeCoercionHelper.findWiderTypeWithoutStringPromotionForTwo: common_type
  TypeCoercion.findCommonTypeDifferentOnlyInNullFlags: common_type
  TreeNode.setTagValue: ignore

expression: Expression
literal: Literal
# The member that gives an expression's value, which is followed only for a literal.
value: eval
check_passed: TypeCheckResult.TypeCheckSuccess
# An expression whose name starts so stands for an argument that the analyser puts in its place.
placeholder_prefix: Unresolved
# The registry leaves out the longest constructor of such a class.
hides_main_constructor: InheritAnalysisRules
# Arguments are taken to be positional and plain.
never_arguments: [NamedArgumentExpression, LambdaFunction, SortOrder, Star, UnresolvedAttribute]

documentation:
  annotation: ExpressionDescription
  # The arguments of the constructor that describes a function in place.
  positions: {className: 0, examples: 5, group: 7, since: 8}

settings:
  class: SQLConf
  builders: [buildConf, buildStaticConf]
  defaults: [createWithDefault, createWithDefaultString]
  mode: spark.sql.ansi.enabled
