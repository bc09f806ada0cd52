package udf

import (
	"slices"
	"strings"

	"sparkaudit/internal/engine/datafusion/rust"
	"sparkaudit/internal/model"
	"sparkaudit/internal/syntax"
)

const ownError = "function"

// readErrors lists the messages that evaluation builds, and the kernels whose errors it passes on.
func (f *function) readErrors() {
	for _, item := range f.evaluation.Items {
		for node := range item.Body().All("macro_invocation", "call_expression") {
			text, builder := errorAt(item, node)
			if text == "" || slices.ContainsFunc(f.Errors, func(other model.EngineError) bool { return other.Text == text }) {
				continue
			}
			misuse := builder == ownError && conventions().Errors.Misuse.MatchString(text)
			f.Errors = append(f.Errors, model.EngineError{Text: text, Builder: builder, Misuse: misuse, Location: node.Location()})
			// One with a placeholder is the arm for whatever is left, and states no limit.
			if slices.Contains(conventions().Errors.Unimplemented, rust.MacroName(node)) && strings.Contains(text, " ") && !strings.Contains(text, "{") {
				f.Caveats = append(f.Caveats, model.Remark{Text: text, Location: node.Location()})
			}
		}
	}
	if len(f.evaluation.Beyond) > 0 {
		f.Doubt(model.FactErrors, "it calls into a crate that the tree lacks, at "+f.evaluation.Beyond[0].Location().String())
	}
}

func errorAt(item *rust.Item, node *syntax.Node) (text, builder string) {
	known := conventions().Errors
	if node.Is("macro_invocation") {
		name := rust.MacroName(node)
		if strings.HasSuffix(name, known.MacroSuffix) && !strings.HasPrefix(name, known.AssertPrefix) && !slices.Contains(known.Internal, name) {
			return firstString(node), ownError
		}
		return "", ""
	}
	path := rust.Path(node.Get("function"))
	if len(path) > 1 && slices.Contains(known.Types, path[len(path)-2]) && !slices.Contains(known.Internal, path[len(path)-1]) {
		return firstString(node), ownError
	}
	if len(path) > 0 && node.Parent.Is("try_expression") {
		full := strings.Join(item.Imported(path), "::")
		for prefix, library := range known.Libraries {
			if strings.HasPrefix(full, prefix) {
				return "whatever " + full + " raises", library
			}
		}
	}
	return "", ""
}

func firstString(node *syntax.Node) string {
	for literal := range node.All("string_literal", "raw_string_literal") {
		text, _ := rust.StringValue(literal)
		return text
	}
	return ""
}
