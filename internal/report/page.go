package report

import (
	"fmt"
	"net/url"
	"path"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/report/doc"
)

// page collects the blocks of one report.
type page struct {
	record *model.Record
	blocks []doc.Block
}

func (p *page) add(blocks ...doc.Block) { p.blocks = append(p.blocks, blocks...) }

func (p *page) heading(level int, title string) {
	p.add(doc.Heading{Level: level, Line: doc.Text(title)})
}

func (p *page) paragraph(parts ...doc.Line) { p.add(doc.Paragraph(doc.Join(" ", parts...))) }

func (p *page) list(items []doc.Item) {
	if len(items) > 0 {
		p.add(doc.List{Items: items})
	}
}

// section adds a list under a heading, unless it is empty.
func (p *page) section(level int, title string, items []doc.Item) {
	if len(items) > 0 {
		p.heading(level, title)
		p.add(doc.List{Items: items})
	}
}

// permalink is empty if the tree has no public home.
func permalink(base string, at model.Location) string {
	if base == "" || at.File == "" {
		return ""
	}
	segments := strings.Split(at.File, "/")
	for i, segment := range segments {
		segments[i] = url.PathEscape(segment)
	}
	link := base + strings.Join(segments, "/")
	if at.Line > 0 {
		link += fmt.Sprintf("#L%d", at.Line)
	}
	if at.EndLine > at.Line {
		link += fmt.Sprintf("-L%d", at.EndLine)
	}
	return link
}

func (p *page) inSpark(release string, at model.Location) doc.Line {
	return doc.Line{{Text: at.String(), Style: doc.Faint, URL: permalink(p.record.Release(release).LinkBase, at)}}
}

func (p *page) inEngine(at model.Location) doc.Line {
	base := ""
	if p.record.Engine != nil {
		base = p.record.Engine.LinkBase
	} else if p.record.API != nil {
		base = p.record.API.LinkBase
	}
	return doc.Line{{Text: at.String(), Style: doc.Faint, URL: permalink(base, at)}}
}

// brief cuts a location down to its file's name, for places whose full paths the report gives elsewhere.
func brief(location doc.Line) doc.Line {
	if span := &location[0]; span.Text != "" {
		if _, golden, found := strings.Cut(span.Text, "/results/"); found {
			span.Text = golden // Its directory tells the mode.
		} else {
			span.Text = path.Base(span.Text)
		}
	}
	return location
}

func code(text string) doc.Line { return doc.Styled(doc.Literal, text) }

func count(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "y"):
		return fmt.Sprintf("%d %sies", n, strings.TrimSuffix(noun, "y"))
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// capped keeps the first items, and says how many it leaves to the JSON record.
func capped(items []doc.Item, most int) []doc.Item {
	if len(items) <= most+1 {
		return items
	}
	return append(items[:most:most], doc.Item{doc.Textf("and %d more, which --format json lists", len(items)-most)})
}

// query shows SQL with the mode that it needs.
func query(sql string, ansi model.Flag) doc.Line {
	if sql == "" {
		return nil
	}
	return doc.Join(" ", code(sql), doc.Text(flagText(ansi, "(ANSI on)", "(ANSI off)")))
}

// problems lists the sources that had moved or were lost.
func (p *page) problems() { p.listProblems(p.record.Problems) }

func (p *page) listProblems(problems []model.Problem) {
	var items []doc.Item
	for _, problem := range problems {
		items = append(items, problemItem(problem, DescribeProblem(problem)))
	}
	p.section(2, problemsTitle, items)
}

const problemsTitle = "Sources that were not where expected"

func problemItem(problem model.Problem, text string) doc.Item {
	label := doc.Styled(doc.Caution, "moved")
	if problem.Lost() {
		label = doc.Styled(doc.Bad, "not read")
	}
	return doc.Item{doc.Join(" ", label, doc.Text(text))}
}

// DescribeProblem names a problem's tree, step and path in one line.
func DescribeProblem(problem model.Problem) string {
	tree := "the engine"
	if problem.Release != "" {
		tree = "Spark " + problem.Release
	}
	step := problem.Step
	if !strings.Contains(problem.Message, problem.Path) {
		step += " (" + problem.Path + ")"
	}
	return fmt.Sprintf("%s in %s: %s", step, tree, problem.Message)
}

// provenance says where Spark's side came from.
func (p *page) provenance() doc.Line {
	var sentences []doc.Line
	for _, releases := range model.GroupBy(p.record.Releases, func(release model.Release) string { return release.Origin }) {
		names, origin := strings.Join(releaseNames(releases), ", "), releases[0].Origin
		if origin == "" {
			sentences = append(sentences,
				doc.Textf("Spark %s from the built-in catalog;", names), code("sparkaudit sync"), doc.Text("adds Spark's source text."))
		} else {
			sentences = append(sentences, doc.Textf("Spark %s fetched from %s.", names, origin))
		}
	}
	for _, release := range p.record.Releases {
		if n := len(release.Unread); n > 0 {
			sentences = append(sentences, doc.Textf("Spark %s has %s that could not be read; --format json lists where.",
				release.Name, count(n, "construct")))
		}
	}
	return doc.Join(" ", sentences...)
}

func releaseNames(releases []model.Release) (names []string) {
	for _, release := range releases {
		names = append(names, release.Name)
	}
	return names
}

func codeList(names []string) doc.Line {
	lines := make([]doc.Line, len(names))
	for i, name := range names {
		lines[i] = code(name)
	}
	return doc.Join(", ", lines...)
}

func where[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
