package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle/wire"
	"sparkaudit/internal/sql"
)

func (e *Engine) settings(c model.Case) (settings map[string]string, err error) {
	settings = wire.SettingsOf(c)
	if e.options.Translate != nil {
		if settings, err = e.options.Translate(settings); err != nil {
			return nil, err
		}
	}
	maps.Copy(settings, e.options.Settings)
	return settings, nil
}

// Script implements oracle.Engine.
func (e *Engine) Script(c model.Case) string {
	printed, ok := sql.Print(c, e.style())
	settings, err := e.settings(c)
	if !ok || err != nil {
		return ""
	}
	var lines []string
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		lines = append(lines, fmt.Sprintf(cmp.Or(e.options.Assignment, "SET %s=%s;"), key, settings[key]))
	}
	return strings.Join(append(lines, printed.Query+";"), "\n")
}

// Ask implements oracle.Engine.
func (e *Engine) Ask(ctx context.Context, cases []model.Case) ([]model.Answer, error) {
	answers := make([]model.Answer, len(cases))
	var requests []Request
	var positions []int
	var arguments [][][]string
	for i, c := range cases {
		printed, err := e.print(c)
		settings, unequalled := e.settings(c)
		if err = errors.Join(err, unequalled); err != nil {
			answers[i] = wire.Unasked(err.Error())
			continue
		}
		requests = append(requests, Request{SQL: printed.Query, Settings: settings, Function: c.Function})
		positions, arguments = append(positions, i), append(arguments, literalsOf(c, printed))
	}
	got, err := e.put(ctx, requests)
	if err == nil {
		err = e.selectLiterals(ctx, arguments)
	}
	if err == nil {
		err = e.control(ctx)
	}
	if err != nil {
		return nil, err
	}
	for i, position := range positions {
		answers[position] = e.attribute(cases[position], arguments[i], got[i])
	}
	return answers, nil
}

func (e *Engine) print(c model.Case) (sql.Printed, error) {
	// What the inner call gets wrong would be blamed on the outer one.
	if slices.ContainsFunc(c.Arguments, func(a model.Argument) bool {
		return slices.ContainsFunc(a.Values, func(v model.Value) bool { return !sql.Known(v) })
	}) {
		return sql.Printed{}, errors.New("an argument is the result of another call")
	}
	printed, ok := sql.Print(c, e.style())
	if !ok {
		return printed, errors.New("the engine's SQL cannot spell the call or an argument's type")
	}
	return printed, nil
}

// literalsOf gives the literals of each argument. A lambda has none.
func literalsOf(c model.Case, printed sql.Printed) [][]string {
	literals := make([][]string, len(c.Arguments))
	for i, a := range c.Arguments {
		if a.Column {
			column := slices.Index(printed.Columns, printed.Operands[i])
			for _, row := range printed.Rows {
				literals[i] = append(literals[i], row[column])
			}
		} else if a.Values[0].Type != "function" {
			literals[i] = printed.Operands[i : i+1]
		}
	}
	return literals
}

// selectLiterals asks for each literal alone, once in the engine's life.
func (e *Engine) selectLiterals(ctx context.Context, calls [][][]string) error {
	settings, err := e.settings(model.Case{})
	if err != nil {
		return err
	}
	var fresh []string
	var requests []Request
	for _, arguments := range calls {
		for _, literal := range slices.Concat(arguments...) {
			if _, seen := e.literals[literal]; !seen {
				e.literals[literal] = model.Answer{}
				fresh, requests = append(fresh, literal), append(requests, Request{SQL: "SELECT " + literal, Settings: settings})
			}
		}
	}
	answers, err := e.put(ctx, requests)
	for i, answer := range answers {
		e.literals[fresh[i]] = model.Answer{Nullable: answer.Nullable, Failure: answer.Failure}
	}
	return err
}

// explains reports whether an argument's own failure accounts for the call's. Only a crash accounts for a crash.
func explains(argument, call *model.Failure) bool {
	orderly := func(f *model.Failure) bool {
		return f.Kind == model.Raised || f.Kind == model.NotExercised || f.Kind == model.NotImplemented
	}
	return call.Kind != model.NotImplemented && (orderly(call) || !orderly(argument))
}

// attribute keeps of an answer what is the function's doing, and not that of its arguments' spelling.
func (e *Engine) attribute(c model.Case, arguments [][]string, answer model.Answer) model.Answer {
	for i, literals := range arguments {
		nullable := false
		for _, literal := range literals {
			alone := e.literals[literal]
			if alone.Failure != nil && answer.Failure != nil && explains(alone.Failure, answer.Failure) {
				return wire.Unasked("the engine cannot build an argument")
			}
			nullable = nullable || alone.Nullable == model.Yes
		}
		if nullable && answer.Nullable == model.Yes && sql.NullableInSpark(c.Arguments[i]) != model.Yes {
			answer.Nullable = model.Unestablished
		}
	}
	return answer
}
