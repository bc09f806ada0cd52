package spark

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"sparkaudit/internal/gitrepo"
	"sparkaudit/internal/model"
)

// Quote returns the text of a function's documentation and of the code that evaluates it.
func (c *Catalog) Quote(name string) ([]model.Remark, error) {
	if c.mirror == "" || !c.Has(name) {
		return nil, nil
	}
	function := c.Function(name)
	var spans []model.Location
	if function.Documented.File != "" {
		spans = append(spans, function.Documented)
	}
	for _, code := range function.Evaluation {
		spans = append(spans, code.Location)
	}
	return c.Excerpts(spans...)
}

// Excerpts returns Spark's own text at each span. A built-in catalog has none.
// If the text cannot be read, the copy is dropped, so that the next run starts afresh.
func (c *Catalog) Excerpts(spans ...model.Location) ([]model.Remark, error) {
	if c.mirror == "" || len(spans) == 0 {
		return nil, nil
	}
	excerpts, err := c.readExcerpts(spans)
	if err != nil {
		err = errors.Join(fmt.Errorf("%w, so Spark's text is not quoted, and it is dropped: %w", errDamagedMirror, err), mirror{c.mirror}.discard(context.Background()))
	}
	return excerpts, err
}

func (c *Catalog) readExcerpts(spans []model.Location) ([]model.Remark, error) {
	tree, err := gitrepo.OpenTree(c.mirror, c.Release.Commit)
	if err != nil {
		return nil, err
	}
	defer tree.Close()
	files := map[string][]string{}
	excerpts := make([]model.Remark, len(spans))
	for i, span := range spans {
		if files[span.File] == nil {
			text, err := tree.Read(span.File)
			if err != nil {
				return nil, err
			}
			files[span.File] = strings.Split(text, "\n")
		}
		lines := files[span.File]
		end := min(max(span.EndLine, span.Line), len(lines))
		excerpts[i] = model.Remark{Location: span, Text: strings.Join(lines[min(max(span.Line-1, 0), end):end], "\n")}
	}
	return excerpts, nil
}

// linkBase links to the origin if that is on GitHub, and otherwise to Apache's repository.
func linkBase(origin, revision string) string {
	return cmp.Or(gitrepo.LinkBase(origin, revision), Known().Origin+"/blob/"+revision+"/")
}
