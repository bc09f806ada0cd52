package udf

import (
	"slices"
	"strings"

	"sparkaudit/internal/engine/datafusion/rust"
	"sparkaudit/internal/engine/datafusion/rust/eval"
)

// library is the part of Arrow's and DataFusion's API that declarations use.
type library struct{}

func newField(dataType, nullable eval.Value) *eval.Term {
	return &eval.Term{Name: "Field", Fields: map[string]eval.Value{"data_type": dataType, "is_nullable": nullable}}
}

// registration is a function inside its wrapper, such as a ScalarUDF.
type registration struct {
	instance eval.Value
	// name is given only for a table function, which does not know its own.
	name    eval.Value
	aliases eval.Value
	// accessor is the Rust function that made it.
	accessor *rust.Item
}

const wrapped = "wrapped function"

func (r registration) term() *eval.Term {
	return &eval.Term{Name: wrapped, Arguments: []eval.Value{r.instance, r.name, r.aliases, r.accessor}}
}

func asRegistration(value eval.Value) (registration, bool) {
	term := eval.AsTerm(value)
	if !term.Is(wrapped) {
		return registration{}, false
	}
	accessor, _ := term.Argument(3).(*rust.Item)
	return registration{term.Argument(0), term.Argument(1), term.Argument(2), accessor}, true
}

// Call implements eval.Library.
func (library) Call(call *eval.Term, caller *rust.Item) (eval.Value, bool) {
	switch {
	case call.Owner == "Field" && call.Name == "new":
		return newField(call.Argument(1), call.Argument(2)), true
	case call.Owner == "Field" && call.Name == "new_list_field":
		return newField(call.Argument(0), call.Argument(1)), true
	case call.Owner == "DataType" && (call.Name == "new_list" || call.Name == "new_large_list"):
		return eval.Variant("List", newField(call.Argument(0), call.Argument(1))), true
	case call.Name == "take_function_args":
		// Its length comes from the pattern that receives it, which refuses any other.
		return eval.Variant("Ok", call.Argument(1)), true
	case slices.ContainsFunc(conventions().Traits, func(t *trait) bool { return t.Wrapper == call.Owner }):
		for caller != nil && caller.Caller != nil {
			caller = caller.Caller
		}
		made := registration{instance: call.Argument(0), aliases: eval.ListOf(), accessor: caller}
		if len(call.Arguments) == 2 {
			made.name, made.instance = call.Argument(0), call.Argument(1)
		}
		return made.term(), true
	}
	return nil, false
}

// Method implements eval.Library.
func (library) Method(receiver *eval.Term, name string, arguments []eval.Value) (eval.Value, bool) {
	argument := eval.Variant("", arguments...).Argument(0)
	if made, ok := asRegistration(receiver); ok && name == "with_aliases" {
		made.aliases = argument
		return made.term(), true
	}
	if receiver.Is("Field") && receiver.Fields != nil {
		switch name {
		case "data_type", "is_nullable":
			return receiver.Fields[name], true
		case "with_nullable":
			return newField(receiver.Fields["data_type"], argument), true
		case "with_data_type":
			return newField(argument, receiver.Fields["is_nullable"]), true
		case "with_name", "with_metadata":
			return receiver, true
		}
	}
	switch passing, tests := coercion().Predicates[name]; {
	case tests && sparkType(receiver) != "":
		return slices.Contains(passing, receiver.Name), true
	case name == "equals_datatype":
		return eval.Equal(receiver, argument), true
	case name == "input_fields" && receiver.Fields != nil:
		return receiver.Fields["arg_fields"], true
	case name == "with_parameter_names", name == "with_encoding_preservation":
		return receiver, true
	case receiver.Owner == "Documentation":
		return receiver, true // Its builder only adds to the description.
	}
	return nil, false
}

// Macro implements eval.Library.
func (library) Macro(name string) (eval.Value, bool) {
	known := conventions().Errors
	if !strings.HasSuffix(name, known.MacroSuffix) || strings.HasPrefix(name, known.AssertPrefix) {
		return nil, false
	}
	if strings.HasSuffix(name, known.BareSuffix) {
		return nil, true
	}
	return eval.Variant("Err", nil), true
}
