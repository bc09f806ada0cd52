package probe

import (
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/rules"
)

// rowWise reports whether each row's result depends on that row alone.
func rowWise(c model.Case) bool { return c.Kind == "" || c.Kind == model.Scalar }

func hasColumns(c model.Case) bool {
	return slices.ContainsFunc(c.Arguments, func(a model.Argument) bool { return a.Column })
}

func rowCount(c model.Case) int {
	rows := 1
	for _, a := range c.Arguments {
		rows = max(rows, len(a.Values))
	}
	return rows
}

// shapeOf has "c" for each column and "s" for each scalar.
func shapeOf(c model.Case) string {
	shape := []byte(strings.Repeat("s", len(c.Arguments)))
	for i, a := range c.Arguments {
		if a.Column {
			shape[i] = 'c'
		}
	}
	return string(shape)
}

var decimalParameters = rules.Pattern(`decimal\(\d+,\d+\)`)

// typeOf drops the parameters of decimals, which a signature does not tell apart.
func typeOf(a model.Argument) model.Type {
	t := a.Type
	if t == "" && len(a.Values) > 0 {
		t = a.Values[0].Type
	}
	if strings.Contains(string(t), "decimal(") {
		return model.Type(decimalParameters().ReplaceAllString(string(t), "decimal"))
	}
	return t
}

// signatureOf lists the arguments' types, and a cast's target.
func signatureOf(c model.Case) string {
	types := make([]string, len(c.Arguments))
	for i, a := range c.Arguments {
		types[i] = string(typeOf(a))
	}
	text := "(" + strings.Join(types, ", ") + ")"
	if c.Target != "" {
		text += " to " + string(typeOf(model.Argument{Type: c.Target}))
	}
	return text
}

func settingsKey(c model.Case) string {
	if len(c.Settings) == 0 {
		return ""
	}
	return fmt.Sprint(c.Settings)
}

func encodingOf(c model.Case) string {
	for _, a := range c.Arguments {
		if a.Encoding != "" {
			return a.Encoding
		}
	}
	return ""
}

func untyped(c model.Case) bool {
	return slices.ContainsFunc(c.Arguments, func(a model.Argument) bool { return typeOf(a) == "void" })
}

// hasNull reports whether some argument is NULL in every row.
func hasNull(c model.Case) bool {
	return slices.ContainsFunc(c.Arguments, func(a model.Argument) bool {
		return !slices.ContainsFunc(a.Values, func(v model.Value) bool { return !v.Null })
	})
}

func involves(c model.Case, typeName string) bool {
	return anyValue(c, func(v model.Value) bool { return strings.Contains(string(v.Type), typeName) })
}

func anyValue(c model.Case, holds func(model.Value) bool) bool {
	return slices.ContainsFunc(c.Arguments, func(a model.Argument) bool { return slices.ContainsFunc(a.Values, holds) })
}
