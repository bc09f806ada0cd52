package scala

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/scala/distinct"
	"sparkaudit/internal/scala/eval"
	"sparkaudit/internal/scala/program"
)

func (d *description) implicitCasts() model.Flag {
	casts := survey(d, func(c *call) (model.Flag, bool) {
		flag := model.No
		c.analysed(c.root, 0, func(node *eval.Instance) bool {
			if contract := contractOf(node.Class); contract != nil && contract.Casts {
				flag = model.Yes
			} else if flag == model.No && node.Class.Is(d.coerced...) {
				flag = model.Unestablished
			}
			return true
		})
		return flag, true
	})
	flag, _ := casts.only()
	return flag
}

// readAnalyserRules finds the classes that the analyser treats specially, from the patterns in its rules.
func (rd *reader) readAnalyserRules() {
	for _, name := range rd.program.Names() {
		if slices.ContainsFunc(expressions().CoercionRules, func(end string) bool { return strings.HasSuffix(name, end) }) &&
			!slices.Contains(expressions().OtherRules, name) {
			symbol := rd.Named(name)
			rd.coerced = slices.Concat(rd.coerced, matchedClasses(symbol.Class), matchedClasses(symbol.Object))
		}
	}
	if rule := expressions().CoercionRules[0]; len(rd.coerced) == 0 && rd.program.Mentions(rule) {
		rd.release.Problems = append(rd.release.Problems, lost("class "+rule, "Spark's sources use it"))
		rd.coerced, rd.coercionLost = []string{expressions().Traits.Expression}, true
	}
	for _, path := range expressions().RewritingRules {
		outer, inner, nested := strings.Cut(path, ".")
		symbol := rd.Named(outer)
		if nested && symbol.Class != nil {
			symbol = symbol.Class.Nested(inner)
		}
		if rd.rewritten = matchedClasses(symbol.Object); len(rd.rewritten) > 0 {
			return
		}
	}
}

func matchedClasses(rule *program.Template) (names []string) {
	if rule == nil {
		return nil
	}
	for clause := range rule.Node.All("case_clause") {
		pattern := clause.Get("pattern")
		if pattern.Is("capture_pattern") {
			pattern = pattern.Get("pattern")
		}
		name := pattern.Get("type").Text()
		if name != "" && name != expressions().Traits.Expression && !slices.ContainsFunc(expressions().Contracts, func(c contract) bool { return c.Trait == name }) {
			names = distinct.Append(names, name)
		}
	}
	return names
}
