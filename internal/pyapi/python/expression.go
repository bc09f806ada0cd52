package python

import (
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/syntax"
)

func (f *frame) evaluate(node *syntax.Node) Value {
	defer func() { f.nesting-- }()
	if !f.enter() || node == nil {
		return unknownAt(node, "takes too long to evaluate")
	}
	switch node.Kind {
	case "identifier":
		return f.lookup(node.Text())
	case "true", "false", "none", "ellipsis":
		return literal(node.Text())
	case "integer", "float":
		return number(node)
	case "string", "concatenated_string":
		return f.stringLiteral(node)
	case "parenthesized_expression", "type":
		return f.evaluate(part(node, 0))
	case "assignment":
		return f.assignment(node)
	case "augmented_assignment":
		f.assign(node.Get("left"), f.binary(node))
		return none
	case "named_expression":
		value := f.evaluate(node.Get("value"))
		f.assign(node.Get("name"), value)
		return value
	case "list", "tuple", "set", "expression_list":
		return f.sequenceLiteral(parts(node))
	case "dictionary":
		return f.mappingLiteral(node)
	case "list_comprehension", "set_comprehension", "generator_expression", "dictionary_comprehension":
		return f.comprehension(node)
	case "attribute":
		return f.attributeExpression(node)
	case "subscript":
		return f.item(f.evaluate(node.Get("value")), f.evaluate(node.Get("subscript")), node)
	case "call":
		return f.call(f.evaluate(node.Get("function")), f.arguments(node.Get("arguments")))
	case "lambda":
		return f.function(node)
	}
	return f.operation(node)
}

func (f *frame) lookup(name string) Value {
	for in := f.scope; in != nil; in = in.parent {
		if value := in.names[name]; value != nil {
			return f.force(value)
		}
	}
	if name == "globals" || name == "locals" || name == "vars" {
		return f.namespaceBuiltin(name)
	}
	if name == "exec" {
		return f.execBuiltin()
	}
	if open := f.scope.module.open; open != "" && f.intrinsic(external(name)) == nil {
		return Unknown{open}
	}
	return external(name)
}

func (f *frame) attributeExpression(node *syntax.Node) Value {
	owner, name := f.evaluate(node.Get("object")), node.Get("attribute").Text()
	value := f.attribute(owner, name)
	if is[Absent](value) && noteUndeclared(owner, name) {
		return f.attribute(owner, name)
	}
	return value
}

func (p *Package) attribute(owner Value, name string) Value {
	switch owner := owner.(type) {
	case *module:
		return p.moduleAttribute(owner, name)
	case *class:
		return p.classAttribute(owner, name)
	case *instance:
		return p.instanceAttribute(owner, name)
	case *function:
		return owner.attribute(name)
	case *attribute:
		return owner.attribute(name)
	case external:
		if name == "TYPE_CHECKING" {
			return no
		}
		return owner + "." + external(name)
	case Unknown, Absent:
		return owner
	}
	return &native{func(args arguments) Value { return p.method(owner, name, args) }}
}

func number(node *syntax.Node) Value {
	digits := strings.ReplaceAll(node.Text(), "_", "")
	if whole, err := strconv.ParseInt(digits, 0, 64); err == nil {
		return literal(strconv.FormatInt(whole, 10))
	}
	fraction, err := strconv.ParseFloat(digits, 64)
	if err != nil || node.Is("integer") {
		return literal(digits)
	}
	if digits = strconv.FormatFloat(fraction, 'f', -1, 64); !strings.Contains(digits, ".") {
		digits += ".0"
	}
	return literal(digits)
}

func (f *frame) stringLiteral(node *syntax.Node) Value {
	var pieces []Value
	prefix := strings.ToLower(node.First("string_start").Text())
	for _, piece := range parts(node) {
		switch {
		case strings.Contains(prefix, "b") || piece.Get("format_specifier") != nil:
			return unfollowed(node)
		case piece.Is("string"):
			pieces = append(pieces, f.stringLiteral(piece))
		case piece.Is("interpolation") && piece.Get("type_conversion") != nil:
			return unfollowed(node)
		case piece.Is("interpolation"):
			pieces = append(pieces, f.evaluate(piece.Get("expression")))
		case piece.Is("string_content") && strings.Contains(prefix, "r"):
			pieces = append(pieces, text(piece.Text()))
		case piece.Is("string_content"):
			pieces = append(pieces, unescape(piece.Text()))
		}
	}
	return concatenate(pieces, node)
}

func unescape(content string) text {
	var out strings.Builder
	for {
		plain, rest, escaped := strings.Cut(content, `\`)
		if out.WriteString(plain); !escaped || rest == "" {
			return text(out.String())
		}
		if char, _, tail, err := strconv.UnquoteChar(`\`+rest, rest[0]); err == nil {
			out.WriteRune(char)
			content = tail
		} else if content, escaped = strings.CutPrefix(rest, "\n"); !escaped {
			out.WriteByte('\\')
		}
	}
}

func concatenate(pieces []Value, at *syntax.Node) Value {
	var joined text
	for _, piece := range pieces {
		switch piece := piece.(type) {
		case text:
			joined += piece
		case literal:
			joined += text(piece)
		default:
			return because(piece, at)
		}
		if len(joined) > maxText {
			return unfollowed(at)
		}
	}
	return joined
}

func (f *frame) sequenceLiteral(elements []*syntax.Node) *sequence {
	list := &sequence{}
	for _, element := range elements {
		if element.Is("list_splat") {
			items, complete := f.items(f.evaluate(part(element, 0)))
			list.add(items, !complete)
		} else {
			list.add([]Value{f.evaluate(element)}, false)
		}
	}
	return list
}

func (f *frame) mappingLiteral(node *syntax.Node) *mapping {
	dict := &mapping{}
	for _, entry := range parts(node) {
		if entry.Is("pair") {
			dict.set(f.evaluate(entry.Get("key")), f.evaluate(entry.Get("value")))
		} else {
			f.update(dict, f.evaluate(part(entry, 0)), entry)
		}
	}
	return dict
}

func (f *frame) comprehension(node *syntax.Node) Value {
	inner := &frame{Package: f.Package, scope: newScope(f.scope, f.scope.module)}
	list, body := &sequence{}, node.Get("body")
	var generate func(clauses []*syntax.Node)
	generate = func(clauses []*syntax.Node) {
		switch {
		case f.exhausted():
			list.partial = true
		case len(clauses) == 0 && body.Is("pair"):
			list.add([]Value{inner.sequenceLiteral(parts(body))}, false)
		case len(clauses) == 0:
			list.add([]Value{inner.evaluate(body)}, false)
		case clauses[0].Is("if_clause"):
			keep := truth(inner.evaluate(part(clauses[0], 0)))
			if list.partial = list.partial || keep == model.Unestablished; keep == model.Yes {
				generate(clauses[1:])
			}
		default:
			items, complete := f.items(inner.evaluate(clauses[0].Get("right")))
			if !complete { // The body may bind names as a side effect.
				items, list.partial = append(slices.Clip(items), unfollowed(node)), true
			}
			for _, item := range items {
				inner.assign(clauses[0].Get("left"), item)
				generate(clauses[1:])
			}
		}
	}
	generate(parts(node)[1:])
	if !node.Is("dictionary_comprehension") {
		return list
	}
	dict := &mapping{}
	f.update(dict, list, node)
	return dict
}

func (f *frame) operation(node *syntax.Node) Value {
	switch node.Kind {
	case "binary_operator":
		return f.binary(node)
	case "unary_operator":
		if operand, ok := f.evaluate(node.Get("argument")).(literal); ok && node.Get("operator").Is("-") {
			return literal(strings.TrimPrefix("-"+string(operand), "--"))
		}
	case "not_operator":
		return flagValue(negate(truth(f.evaluate(node.Get("argument")))), node)
	case "boolean_operator":
		left := f.evaluate(node.Get("left"))
		decisive := model.FlagOf(node.Get("operator").Is("or"))
		if truth(left) == decisive {
			return left
		}
		right := f.evaluate(node.Get("right"))
		if truth(left) != model.Unestablished || right == boolean(decisive == model.Yes) {
			return right
		}
		return because(left, node)
	case "conditional_expression":
		switch truth(f.evaluate(part(node, 1))) {
		case model.Yes:
			return f.evaluate(part(node, 0))
		case model.No:
			return f.evaluate(part(node, 2))
		}
		return either(f.evaluate(part(node, 0)), f.evaluate(part(node, 2)), node)
	case "comparison_operator":
		return flagValue(f.comparison(node), node)
	}
	return unfollowed(node)
}

func (f *frame) binary(node *syntax.Node) Value {
	left, right := f.evaluate(node.Get("left")), f.evaluate(node.Get("right"))
	operator := strings.TrimSuffix(node.Get("operator").Text(), "=")
	switch left := left.(type) {
	case text:
		if operator == "+" {
			return concatenate([]Value{left, right}, node)
		}
		if operator == "%" && strings.Count(string(left), "%") == 1 {
			return substitute(left, "%s", right, node)
		}
	case *sequence:
		if operator == "+" || operator == "|" {
			items, complete := f.items(right)
			sum := &sequence{items: slices.Clone(left.items), partial: left.partial}
			f.steps += len(sum.items) / 16
			sum.add(items, !complete)
			return sum
		}
	}
	return because(left, node)
}

func substitute(template text, placeholder string, value Value, at *syntax.Node) Value {
	before, after, found := strings.Cut(string(template), placeholder)
	if !found {
		return unfollowed(at)
	}
	return concatenate([]Value{text(before), value, text(after)}, at)
}

func (f *frame) comparison(node *syntax.Node) model.Flag {
	if len(parts(node)) != 2 {
		return model.Unestablished
	}
	var operator []string
	for _, child := range node.Children {
		if !child.Named {
			operator = append(operator, strings.Fields(child.Kind)...)
		}
	}
	left, right := f.evaluate(part(node, 0)), f.evaluate(part(node, 1))
	result := model.Unestablished
	switch {
	case slices.Contains(operator, "in"):
		result = f.contains(right, left)
	case slices.Contains(operator, "is") || operator[0] == "==" || operator[0] == "!=":
		result = equal(left, right)
	}
	if slices.Contains(operator, "not") || operator[0] == "!=" {
		return negate(result)
	}
	return result
}

func equal(left, right Value) model.Flag {
	if isOpaque(left) || isOpaque(right) || !isConstant(left) && !isConstant(right) && left != right {
		return model.Unestablished
	}
	return model.FlagOf(left == right)
}

func negate(flag model.Flag) model.Flag {
	return map[model.Flag]model.Flag{model.Yes: model.No, model.No: model.Yes}[flag]
}

func flagValue(flag model.Flag, at *syntax.Node) Value {
	if flag == model.Unestablished {
		return unfollowed(at)
	}
	return boolean(flag == model.Yes)
}
