package suggest

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sparkaudit/internal/cases"
	"sparkaudit/internal/model"
	"sparkaudit/internal/probe"
	"sparkaudit/internal/sql"
)

// headerStart is how the audit's header is known in a file.
const headerStart = "Audited with sparkaudit against Spark"

func (s *search) compose(ctx context.Context, chosen []*candidate, open []string) (model.Suggestion, error) {
	suggestion := model.Suggestion{
		Function: s.Spark.Name, Records: []model.SuggestedRecord{}, Additions: []model.Addition{}, Open: open, Ran: s.Running != nil,
	}
	slices.SortStableFunc(chosen, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(model.FlagOf(a.Disabled), model.FlagOf(b.Disabled)), cmp.Compare(a.ANSI, b.ANSI))
	})
	records, openings := map[string][]string{}, map[string]string{}
	for _, c := range chosen {
		query, _ := sql.Call(c.Case)
		record := model.SuggestedRecord{
			SQL: model.Witness{SQL: query, Settings: c.Settings}.Script(), ANSI: c.ANSI == model.Yes, Spark: c.Spark, Gaps: c.gaps,
			Divergence: c.divergence, Unverified: c.Origin.Kind != model.FromRun,
		}
		versions, err := s.versionComments(ctx, c.Draft)
		if err != nil {
			return suggestion, err
		}
		c.Comments = append(s.comments(c, record), versions...)
		text, _ := s.Author.Record(c.Draft)
		path, opening := s.Author.File(s.Spark, s.tested, c.Draft)
		suggestion.Records, records[path], openings[path] = append(suggestion.Records, record), append(records[path], text), opening
	}
	for _, path := range slices.Sorted(maps.Keys(records)) {
		addition := model.Addition{File: path, Text: strings.TrimSpace(s.Author.Join(records[path])) + "\n"}
		content, err := s.content(path)
		if err != nil {
			return suggestion, err
		}
		addition.Content = s.extended(content, openings[path], addition.Text)
		s.pending[path], suggestion.Additions = addition.Content, append(suggestion.Additions, addition)
	}
	suggestion.BugReport = s.bugReport(suggestion.Records)
	return suggestion, nil
}

func (s *search) comments(c *candidate, record model.SuggestedRecord) []string {
	comments := []string{"Covers: " + strings.Join(c.gaps, "; ")}
	if c.divergence != "" {
		comments = append(comments, fmt.Sprintf("Known divergence: %s. Spark %s gives %s.", strings.TrimSuffix(c.divergence, "."), s.Release, c.Spark.Typed()))
	}
	if record.Unverified {
		comments = append(comments, fmt.Sprintf("UNVERIFIED: the result is from Spark's %s, and was not seen on a running Spark.", c.Origin.Location))
	}
	return comments
}

// versionComments tell of the first row that each other release answers differently.
func (s *search) versionComments(ctx context.Context, d model.Draft) (comments []string, err error) {
	rows := []model.Case{d.Case}
	if d.Kind == "" {
		rows = cases.Rows(d.Case)
	}
	for _, other := range s.Others {
		answers, err := other.Ask(ctx, rows)
		if err != nil {
			return nil, err
		}
		for i, answer := range answers {
			own := d.Spark
			if len(own.Values) == len(rows) {
				own.Values = own.Values[i : i+1]
			}
			own.Nullable = model.Unestablished
			if differences := probe.Compare(rows[i], answer, own); len(differences) > 0 && differences[0].Aspect != probe.ErrorText {
				call, _ := sql.Call(rows[i])
				comments = append(comments, fmt.Sprintf("Spark %s gives %s for %s.", other.Runtime().Version, answer.Typed(), strings.TrimPrefix(call, "SELECT ")))
				break
			}
		}
	}
	return comments, nil
}

func (r *Run) content(path string) (string, error) {
	if r.pending == nil {
		r.pending = map[string]string{}
	}
	if _, read := r.pending[path]; !read {
		content, err := r.Read(path)
		if err != nil {
			return "", err
		}
		r.pending[path] = content
	}
	return r.pending[path], nil
}

// extended keeps every byte of a file, and its line endings. The header goes below the comments that it starts with.
func (s *search) extended(content, opening, text string) string {
	newline := "\n"
	if strings.Contains(content, "\r\n") {
		newline = "\r\n"
	}
	ended := strings.NewReplacer("\n", newline).Replace
	if content == "" {
		content = opening
	} else if !strings.HasSuffix(content, "\n") {
		content += newline
	}
	if !strings.Contains(content, headerStart) {
		at := len(content) - len(strings.TrimPrefix(content, "\ufeff"))
		for line := range strings.Lines(content[at:]) {
			if strings.TrimSpace(line) != "" && !strings.HasPrefix(line, s.Author.Comment()) {
				break
			}
			at += len(line)
		}
		// The last comments belong to the first record.
		if blank := strings.LastIndex(content[:at], newline+newline); at < len(content) && blank >= 0 {
			at = blank + 2*len(newline)
		}
		content = content[:at] + ended(fmt.Sprintf("%s %s %s.\n\n", s.Author.Comment(), headerStart, s.Release)) + content[at:]
	}
	// An error's text may run on until two empty lines.
	for !strings.HasSuffix(content, strings.Repeat(newline, 3)) {
		content += newline
	}
	return content + ended(text)
}

func (s *search) bugReport(records []model.SuggestedRecord) string {
	var report strings.Builder
	for _, record := range records {
		if record.Divergence == "" {
			continue
		}
		fence := "```"
		for strings.Contains(record.SQL+record.Spark.Typed()+record.Divergence, fence) {
			fence += "`"
		}
		fmt.Fprintf(&report, "\n%ssql\nSET spark.sql.ansi.enabled=%t;\n%s;\n-- Spark %s gives %s\n-- In %s: %s\n%[1]s\n",
			fence, record.ANSI, record.SQL, s.Release, record.Spark.Typed(), s.EngineName, strings.Join(strings.Fields(record.Divergence), " "))
	}
	if report.Len() == 0 {
		return ""
	}
	basis := "The engine's side was read from its source, and not run."
	if s.Running != nil {
		runtime := s.Running.Runtime()
		basis = fmt.Sprintf("The engine's answers are from %s %s.", runtime.Name, runtime.Version)
	}
	return fmt.Sprintf("# `%s` differs from Spark %s\n\n%s\n%s", s.Spark.Name, s.Release, basis, report.String())
}
