package html

import (
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/report/doc"
)

// Data is what the page's script reads. Lines and answers repeat a great deal,
// so each is stored once and named by its position.
type Data struct {
	HasEngine  bool                    `json:"hasEngine"`
	Peers      []string                `json:"peers,omitempty"`
	Releases   []string                `json:"releases"`
	Severities []model.Severity        `json:"severities"`
	Dimensions []model.MatrixDimension `json:"dimensions"`
	Functions  []Function              `json:"functions"`
	Findings   []Finding               `json:"findings"`
	Tasks      []model.Task            `json:"tasks"`

	// Lines holds spans of [text, class, position in Files, fragment]; the last two only if it is a link.
	Lines   [][][]any `json:"lines"`
	Files   []string  `json:"files"`
	Answers []Answer  `json:"answers"`

	lines, files map[string]int
	answers      map[Answer]int
}

// LineID is a position in Data.Lines.
type LineID int

// Function is a row of the heat map, and what opens behind it.
type Function struct {
	Name    string   `json:"name"`
	Group   string   `json:"group"`
	Aliases []string `json:"aliases,omitempty"`
	Verdict LineID   `json:"verdict"`
	// Incomplete is set if a lack of findings says nothing.
	Incomplete bool         `json:"incomplete,omitempty"`
	Status     model.Status `json:"status,omitempty"`
	Tests      string       `json:"tests,omitempty"`
	Review     string       `json:"review,omitempty"`
	// Peers has the standing in each of Data.Peers.
	Peers []string `json:"peers,omitempty"`
	// InReleases has one flag for each release, and ReleasesText sums them up.
	InReleases   []model.Flag     `json:"inReleases"`
	ReleasesText string           `json:"releasesText"`
	Cells        []model.Coverage `json:"cells"`
	// Checks has, for each dimension, rows of a variant's line and four answers: Spark, end to end, unit, gap.
	Checks   [][][5]int `json:"checks"`
	Findings []int      `json:"findings"`
	About    []LineID   `json:"about"`
	// Facts are rows of a label, a value and its evidence.
	Facts   [][]LineID `json:"facts,omitempty"`
	Changes [][]LineID `json:"changes,omitempty"`
}

// Finding is a model.Finding, ready to show.
type Finding struct {
	Severity model.Severity `json:"severity"`
	Rule     string         `json:"rule"`
	Message  LineID         `json:"message"`
	NextStep LineID         `json:"nextStep"`
	// Evidence is its query and its places.
	Evidence []LineID `json:"evidence"`
}

// Answer is a model.Cell, ready to show.
type Answer struct {
	State    model.CellState `json:"state"`
	Count    int             `json:"count,omitempty"`
	Reason   LineID          `json:"reason"`
	Evidence LineID          `json:"at"`
}

// Line stores a line. Only a web address becomes a link.
func (d *Data) Line(line doc.Line) LineID {
	var key strings.Builder
	for _, span := range line {
		key.WriteString(span.Text + "\x00" + span.URL + "\x00" + string(rune(span.Style)))
	}
	return LineID(intern(&d.lines, &d.Lines, key.String(), func() [][]any {
		spans := [][]any{}
		for _, span := range line {
			packed := []any{doc.Printable(span.Text), styleClass(span.Style)}
			if strings.HasPrefix(span.URL, "https://") {
				file, fragment, _ := strings.Cut(span.URL, "#")
				packed = append(packed, intern(&d.files, &d.Files, file, func() string { return file }), fragment)
			}
			if span.Text != "" {
				spans = append(spans, packed)
			}
		}
		return spans
	}))
}

// LinesOf stores each of the lines.
func (d *Data) LinesOf(lines ...doc.Line) []LineID {
	ids := make([]LineID, len(lines))
	for i, line := range lines {
		ids[i] = d.Line(line)
	}
	return ids
}

// Answer stores an answer, and returns its position.
func (d *Data) Answer(answer Answer) int {
	return intern(&d.answers, &d.Answers, answer, func() Answer { return answer })
}

func intern[K comparable, V any](positions *map[K]int, values *[]V, key K, value func() V) int {
	position, stored := (*positions)[key]
	if !stored {
		if *positions == nil {
			*positions = map[K]int{}
		}
		position = len(*values)
		(*positions)[key], *values = position, append(*values, value())
	}
	return position
}
