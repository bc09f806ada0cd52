# The few of Spark's rules that can touch one call on constants or VALUES. A local Spark runs only
# these for such a call, in Spark's own order. Whatever they leave unresolved gets all the rules.

# The releases on which this was checked against the whole of Spark. Any other gets all the rules.
releases: ["3.5", "4.0", "4.1", "4.2"]

analysis:
  - ResolveCollationName
  - ResolveReferences
  - ResolveExpressionsWithNamePlaceholders
  - ResolveFunctions
  - ResolveWindowOrder
  - ResolveWindowFrame
  - ExtractWindowExpressions
  - GlobalAggregates
  - TimeWindowing
  - SessionWindowing
  - ResolveWindowTime
  - ResolveInlineTables
  - ResolveLambdaVariables
  - ResolveTimeZone
  - ResolveRandomSeed
  - ResolveBinaryArithmetic
  - CombinedTypeCoercionRule
  - AnsiCombinedTypeCoercionRule
  - RemoveTempResolvedColumn
  - PullOutNondeterministic
  - CleanupAliases

# The classes of analysis error that no other rule could have averted.
final_errors: [DATATYPE_MISMATCH, WRONG_NUM_ARGS, INVALID_PARAMETER_VALUE, NON_FOLDABLE_ARGUMENT, COLLATION_MISMATCH]

optimisation:
  - ReplaceExpressions
  - ComputeCurrentTime
  - ReplaceCurrentLike
  - SpecialDatetimeValues
  - EvalInlineTables
  - RewriteWithExpression
  - ConvertToLocalRelation
  - OptimizeWindowFunctions
  - NullPropagation
  - NullDownPropagation
  - OptimizeIn
  - OptimizeRand
  - ConstantFolding
  - ReorderAssociativeOperator
  - LikeSimplification
  - BooleanSimplification
  - SimplifyConditionals
  - PushFoldableIntoBranches
  - SimplifyBinaryComparison
  - ReplaceNullWithFalseInPredicate
  - SimplifyCasts
  - SimplifyCaseConversionExpressions
  - SimplifyDateTimeConversions
  - UnwrapCastInBinaryComparison
  - OptimizeUpdateFields
  - SimplifyExtractValueOps
  - OptimizeCsvJsonExprs
  - CombineConcats
  - EliminateSorts
  - DecimalAggregates
  - RewriteDistinctAggregates
  - OptimizeOneRowPlan
  - NormalizeFloatingNumbers
  - ReplaceUpdateFieldsExpression
