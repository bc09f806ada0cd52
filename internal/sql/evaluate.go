package sql

import (
	"slices"
	"strconv"

	"sparkaudit/internal/model"
)

// evaluator walks one statement and records its calls.
type evaluator struct {
	session   *Session
	statement *Statement
	common    *commonTable
	// positions finds a call in the statement by its syntax.
	positions map[*expr]int
	// computed counts the calls that do not merely spell or cast a value.
	computed int
}

// expression records the calls in an expression and gives what is known of its value.
func (ev *evaluator) expression(e *expr, s *scope) model.Argument {
	switch e.kind {
	case literalExpr:
		a := constant(e.value)
		a.Bare = e.bare
		return a
	case columnExpr:
		return s.resolve(e.path)
	case callExpr:
		if e.path != nil && s.mayHave(e.name) {
			return s.resolve(e.path)
		}
	case starExpr:
		return model.Argument{Column: true}
	case subqueryExpr:
		ev.query(e.query, s.sourced, false)
		return model.Argument{Column: true}
	case lambdaExpr:
		inner := *s
		inner.parameters = slices.Concat(s.parameters, e.path)
		ev.expression(e.args[0], &inner)
		return constant(opaque("function"))
	}
	args := make([]model.Argument, len(e.args))
	for i, arg := range e.args {
		args[i] = ev.expression(arg, s)
	}
	for _, clause := range e.clauses {
		ev.expression(clause, s)
	}
	switch {
	case e.kind == listExpr:
		return construct("array", args)
	case e.kind == rowExpr:
		return construct("struct", args)
	case e.kind == callExpr && !ev.session.shadowed[e.name]:
		return ev.call(e, args)
	}
	ev.computed++
	return unknownResult(args)
}

func anyColumn(args []model.Argument) bool {
	return slices.ContainsFunc(args, func(a model.Argument) bool { return a.Column })
}

func unknownResult(args []model.Argument) model.Argument {
	if anyColumn(args) {
		return model.Argument{Column: true}
	}
	return constant(opaque(""))
}

func (ev *evaluator) call(e *expr, args []model.Argument) model.Argument {
	d := &ev.session.Dialect
	if e.name == d.EngineCast && len(args) == 2 {
		return d.engineCast(args[0], e.args[1].value.Text)
	}
	computation := &model.Computation{Function: e.name, Arguments: args}
	result, cast := unknownResult(args), len(args) == 1 && e.target != "" && (e.name == "cast" || e.name == "try_cast")
	switch {
	case cast:
		computation.Target = e.target
		result = castArgument(args[0], e.target)
	case e.modified:
		ev.computed++
	case e.negative && Numeric(args[0].Type):
		result = mapValues(args[0], args[0].Type, negate)
		result.Bare, result.Encoding = args[0].Bare, args[0].Encoding
	case d.Constructors[e.name] != "":
		result = construct(d.Constructors[e.name], args)
	case len(args) == 1 && d.namedType(e.name) != "":
		result = castArgument(args[0], d.withParameters(d.namedType(e.name), e.name, nil))
	case e.target != "":
		result = mapValues(result, e.target, func(model.Value) model.Value { return opaque(e.target) })
	default:
		ev.computed++
	}
	if !result.Column && !e.modified && len(result.Values) == 1 && result.Values[0].Opaque {
		result.Values[0].From = computation
	}
	if d.OperatorsCallFunctions || !e.operator {
		ev.positions[e] = len(ev.statement.calls)
		ev.statement.calls = append(ev.statement.calls, call{Computation: *computation, value: -1, typeName: -1})
	}
	return result
}

func castArgument(a model.Argument, to model.Type) model.Argument {
	return mapValues(a, to, func(v model.Value) model.Value { return Convert(v, to) })
}

func (d *Dialect) engineCast(a model.Argument, encoding string) model.Argument {
	var to model.Type
	var exact bool
	if d.EngineType != nil {
		to, exact = d.EngineType(encoding)
	}
	result := mapValues(a, to, func(v model.Value) model.Value {
		switch {
		case v.Null:
			return model.Value{Type: to, Null: true}
		case exact:
			return Convert(v, to)
		}
		return opaque(to)
	})
	result.Encoding = encoding
	return result
}

// maxItems bounds the size of a value, which columns built from one another could otherwise double.
const maxItems = 2000

func size(v model.Value) int {
	total := 1
	for _, item := range v.Items {
		total += size(item)
	}
	return total
}

// construct builds a container, row by row if any of its parts is a column.
func construct(form string, args []model.Argument) model.Argument {
	result := model.Argument{Column: anyColumn(args)}
	rows := 1
	for _, a := range args {
		result.Bare = result.Bare || a.Bare
		if a.Column && rows > 0 {
			rows = len(a.Values)
		}
	}
	for row := range max(rows, 1) {
		parts := make([]model.Value, len(args))
		for i, a := range args {
			if parts[i] = opaque(a.Type); row < len(a.Values) || !a.Column && len(a.Values) > 0 {
				parts[i] = a.Values[min(row, len(a.Values)-1)]
			}
		}
		v := container(form, parts)
		if size(v) > maxItems {
			v = opaque(v.Type)
		}
		if result.Type = v.Type; rows > 0 {
			result.Values = append(result.Values, v)
		}
	}
	return result
}

func container(form string, parts []model.Value) model.Value {
	var evens, odds []model.Value
	for pair := range slices.Chunk(parts, 2) {
		evens, odds = append(evens, pair[0]), append(odds, pair[1:]...)
	}
	switch {
	case form == "array":
		element, items := unify(parts)
		if element == "" {
			return opaque("")
		}
		return model.Value{Type: containerType("array", element), Items: items}
	case form == "struct":
		names := make([]model.Value, len(parts))
		for i := range names {
			names[i] = Scalar("string", "col"+strconv.Itoa(i+1))
		}
		return structOf(names, parts)
	case len(evens) != len(odds):
		return opaque("")
	case form == "named struct":
		return structOf(evens, odds)
	case form == "map of arrays" && len(parts) == 2 && parts[0].Type.Base() == "array" && parts[1].Type.Base() == "array":
		if len(parts[0].Items) == 0 {
			return opaque("")
		}
		return mapOf(parts[0].Items, parts[1].Items)
	}
	return mapOf(evens, odds)
}

func structOf(names, fields []model.Value) model.Value {
	types := make([]model.Type, len(fields))
	for i, field := range fields {
		name := names[i].Text
		if names[i].Type != "string" || name == "" || span(name, isWordByte) < len(name) || field.Type == "" {
			return opaque("")
		}
		types[i] = model.Type(name+":") + field.Type
	}
	return model.Value{Type: containerType("struct", types...), Items: fields}
}

// mapOf is opaque where building the map may fail or drop an entry.
func mapOf(keys, values []model.Value) model.Value {
	keyType, keys := unify(keys)
	valueType, values := unify(values)
	built := model.Value{Type: containerType("map", keyType, valueType)}
	if built.Type == "" || len(keys) != len(values) {
		return opaque("")
	}
	seen := map[string]bool{}
	for i, key := range keys {
		if key.Null || key.Opaque || seen[key.Text] {
			return opaque(built.Type)
		}
		seen[key.Text] = true
		built.Items = append(built.Items, key, values[i])
	}
	return built
}
