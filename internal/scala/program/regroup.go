package program

import (
	"slices"

	"sparkaudit/internal/syntax"
)

// regroup mends the grammar's reading of `a && b.f[T].g` as `(a && b.f)[T].g`.
// Parsed trees are shared, so what changes is copied, and the rest is not.
func regroup(node *syntax.Node) *syntax.Node {
	result := node
	for i, child := range node.Children {
		if mended := regroup(child); mended != child {
			if result == node {
				result = clone(node)
			}
			result.Children[i] = mended
		}
	}
	return rotate(result)
}

func clone(node *syntax.Node) *syntax.Node {
	copied := *node
	copied.Children = slices.Clone(node.Children)
	return &copied
}

// rotate moves a suffix from an operation to the operation's last operand.
func rotate(node *syntax.Node) *syntax.Node {
	if !node.Is("generic_function", "field_expression", "call_expression") ||
		len(node.Children) == 0 || !node.Children[0].Is("infix_expression", "prefix_expression") {
		return node
	}
	operation, suffixed := clone(node.Children[0]), clone(node)
	last := len(operation.Children) - 1
	operand := clone(operation.Children[last])
	suffixed.Field, suffixed.Parent, suffixed.Start = operand.Field, operation, operand.Start
	operand.Field, operand.Parent = operation.Field, suffixed
	suffixed.Children[0] = operand
	operation.Field, operation.Parent, operation.End = node.Field, node.Parent, node.End
	operation.Children[last] = rotate(suffixed)
	return operation
}
