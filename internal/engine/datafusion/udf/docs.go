package udf

import (
	"slices"
	"strings"

	"sparkaudit/internal/engine/datafusion/rust"
	"sparkaudit/internal/engine/datafusion/rust/eval"
	"sparkaudit/internal/model"
	"sparkaudit/internal/syntax"
)

// readDoc takes the first documentation that there is, and the limits that any of it states.
func (f *function) readDoc(files *fileIndex) {
	paragraphs := f.docComment(files)
	docs := slices.Concat([]model.Remark{f.userDoc(), f.builtDoc(), f.exportedDoc()}, paragraphs)
	docs = slices.DeleteFunc(docs, func(doc model.Remark) bool { return doc.Text == "" })
	if len(docs) > 0 {
		f.Doc = docs[0]
	}
	patterns := conventions().Caveats
	for _, doc := range docs {
		for sentence := range strings.SplitAfterSeq(doc.Text, ". ") {
			sentence = strings.TrimSpace(sentence)
			repeated := slices.ContainsFunc(f.Caveats, func(other model.Remark) bool { return other.Text == sentence })
			if !repeated && patterns.Limit.MatchString(sentence) && !patterns.AboutOthers.MatchString(sentence) {
				f.Caveats = append(f.Caveats, model.Remark{Text: sentence, Location: doc.Location})
			}
		}
	}
}

func remark(literal *syntax.Node) model.Remark {
	text, _ := rust.StringValue(literal)
	return model.Remark{Text: oneLine(text), Location: literal.Location()}
}

// stringAfter returns the string literal that comes two tokens after a word, as in `word = "..."`.
func stringAfter(within *syntax.Node, word string) model.Remark {
	for group := range within.All("token_tree") {
		for at, token := range group.Children {
			if token.Text() == word && at+2 < len(group.Children) && group.Children[at+2].Is("string_literal", "raw_string_literal") {
				return remark(group.Children[at+2])
			}
		}
	}
	return model.Remark{}
}

func (f *function) userDoc() model.Remark {
	for _, attribute := range rust.Attributes(f.self.Type.Node) {
		if strings.HasPrefix(attribute.Text(), "#["+conventions().DocAttribute) {
			return stringAfter(attribute, "description")
		}
	}
	return model.Remark{}
}

// builtDoc is the description that the documentation method gives to its builder.
func (f *function) builtDoc() model.Remark {
	text, _ := eval.AsTerm(eval.Unwrap(f.result("documentation"))).Argument(1).(string)
	if text == "" {
		return model.Remark{}
	}
	return model.Remark{Text: oneLine(text), Location: f.impl.Member("documentation").Node.Location()}
}

// exportedDoc is the text beside the function's accessor in the macro that exports it.
func (f *function) exportedDoc() model.Remark {
	if f.accessor == nil {
		return model.Remark{}
	}
	for _, module := range f.listing().Root.Children {
		if !module.Is("mod_item") {
			continue
		}
		for invocation := range module.All("macro_invocation") {
			if rust.MacroName(invocation) != conventions().DocMacro {
				continue
			}
			if doc := stringAfter(invocation, f.accessor.Node.Get("name").Text()); doc.Text != "" {
				return doc
			}
		}
	}
	return model.Remark{}
}

// docComment returns the paragraphs and list items of the comment on the function's type.
func (f *function) docComment(files *fileIndex) []model.Remark {
	definition := f.self.Type.Node
	var paragraphs []model.Remark
	for _, comment := range files.of(definition.File).comments() {
		if !comment.Doc || comment.Start > definition.Start || following(definition.File.Root, comment.Start) != definition {
			continue
		}
		fresh := true
		for at, line := range comment.Lines {
			line, item := strings.CutPrefix(strings.TrimSpace(line), "- ")
			switch {
			case line == "" || strings.HasPrefix(line, "<http"):
				fresh = true
			case fresh || item:
				location := model.Location{File: definition.File.Path, Line: comment.Line + at}
				paragraphs, fresh = append(paragraphs, model.Remark{Text: line, Location: location}), false
			default:
				paragraphs[len(paragraphs)-1].Text += " " + line
			}
		}
	}
	return paragraphs
}
