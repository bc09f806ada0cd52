package udf

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"sparkaudit/internal/engine/datafusion/rust"
	"sparkaudit/internal/engine/datafusion/rust/eval"
	"sparkaudit/internal/model"
	"sparkaudit/internal/syntax"
)

// function is one entry of the registry, while it is read.
type function struct {
	model.Implementation
	trait *trait
	// impl is the impl of the trait, and self the value that the registry holds.
	impl     *rust.Impl
	self     *eval.Term
	accessor *rust.Item
	// evaluation is the code that computes the result, and whole adds the declarations.
	evaluation, whole rust.Code
}

// methods returns those of the trait's methods that the function defines.
func (f *function) methods(names ...string) []*rust.Item {
	var found []*rust.Item
	for _, name := range names {
		if method := f.impl.Member(name); method != nil {
			found = append(found, method)
		}
	}
	return found
}

func (f *function) result(method string, arguments ...eval.Value) eval.Value {
	return eval.Result(library{}, f.impl.Member(method), slices.Concat([]eval.Value{f.self}, arguments)...)
}

func (f *function) outcomes(method *rust.Item, argument eval.Value) iter.Seq[eval.Outcome] {
	return eval.Outcomes(library{}, method, f.self, argument)
}

// fails reports whether a method fails on every path.
func (f *function) fails(method *rust.Item, argument eval.Value) bool {
	for outcome := range f.outcomes(method, argument) {
		if !eval.Failed(outcome.Value) {
			return false
		}
	}
	return true
}

func (f *function) reach() {
	evaluating := f.methods(slices.Concat(f.trait.Evaluates, []string{conventions().Rewrites})...)
	f.evaluation = rust.Reach(evaluating...)
	f.whole = rust.Reach(slices.Concat(evaluating, f.impl.Members, []*rust.Item{f.accessor})...)
}

// describe fills in every fact.
func (f *function) describe(files *fileIndex) {
	f.Cite(model.FactClass, f.Defined)
	if broken := f.home().Errors; len(broken) > 0 {
		// A method that seems to be absent may be in the part that was not read.
		f.Nullable = model.NullableUnestablished
		for _, fact := range []model.Fact{
			model.FactSignature, model.FactResultType, model.FactNullable, model.FactANSI, model.FactErrors,
			model.FactEvaluation, model.FactShapes, model.FactNullOrder, model.FactUnitTests,
		} {
			f.Doubt(fact, "there is a syntax error at "+broken[0].Location().String())
		}
		return
	}
	f.readCode()
	f.readTypes()
	f.readANSI()
	f.readErrors()
	f.readDoc(files)
	f.readTODOs(files)
	f.readUnitTests(files)
}

func (f *function) namedIn(sorted []string) bool {
	return slices.ContainsFunc(append([]string{f.Name}, f.Aliases...), func(name string) bool {
		_, found := slices.BinarySearch(sorted, name)
		return found
	})
}

func (f *function) readCode() {
	for _, item := range f.whole.Items {
		// The documentation is no part of the logic, nor is the wrapper that a macro makes.
		if item.Kind == rust.Fn && item.Name == "documentation" || item == f.accessor {
			continue
		}
		f.Code = append(f.Code, model.Code{Name: item.Qualified(), Hash: rust.Hash(item.Node), Location: item.Node.Span()})
	}
	methods := f.methods(f.trait.Evaluates...)
	if rewrite := f.impl.Member(conventions().Rewrites); rewrite != nil && len(methods) > 0 {
		if f.Rewritten = f.fails(methods[0], nil); f.Rewritten {
			methods = []*rust.Item{rewrite}
		}
	}
	for _, method := range methods {
		f.Cite(model.FactEvaluation, method.Node.Span())
	}
	if len(methods) == 0 {
		f.Doubt(model.FactEvaluation, fmt.Sprintf("%s has no %s", f.Symbol, f.trait.Evaluates[0]))
	}
}

func (f *function) readANSI() {
	flag := conventions().ANSIFlag
	delegates := false
	for _, item := range f.whole.Items {
		text := item.Node.Text()
		delegates = delegates || strings.Contains(text, "."+f.trait.Evaluates[0]+"(")
		if !strings.Contains(text, flag) {
			continue
		}
		item.Node.Walk(func(node *syntax.Node) bool {
			// A variable of that name is only the flag once something has read the field.
			read := node.Is("field_identifier", "shorthand_field_identifier") && !node.Parent.Is("field_initializer") ||
				node.Parent.Is("token_tree") && node.Start > 0 && node.File.Text[node.Start-1] == '.'
			if read && node.Text() == flag {
				f.Cite(model.FactANSI, node.Location())
			}
			return true
		})
	}
	switch {
	case len(f.Evidence[model.FactANSI]) > 0:
		f.ReadsANSI = model.Yes
	case delegates && len(f.whole.Beyond) > 0:
		f.Doubt(model.FactANSI, fmt.Sprintf("it hands its arguments to a crate that the tree lacks (%s)", f.whole.Beyond[0].Location()))
	default:
		f.ReadsANSI = model.No
		f.Cite(model.FactANSI, f.Evidence[model.FactEvaluation]...)
	}
}
